format: jb-book
root: chapters/index
parts:
  - caption: 13 October 2017
    chapters:
      - file: chapters/jeopardy
        sections:
          - file: chapters/jeopardy_beyond
          - file: chapters/jeopardy_risk
          - file: chapters/jeopardy_tonight
          - file: chapters/jeopardy_ties
      - file: chapters/coinball
        sections:
          - file: chapters/coinball_stripes
          - file: chapters/coinball_beyond
  - caption: 27 October 2017
    chapters:
      - file: chapters/horses
        sections:
          - file: chapters/horses_beyond
          - file: chapters/horses_goals
          - file: chapters/horses_list
          - file: chapters/horses_ranking
      - file: chapters/showcase
        sections:
          - file: chapters/showcase_beyond
          - file: chapters/showcase_crowds
  - caption: Your turn
    chapters:
      - file: chapters/playground
      - file: chapters/jupyter
      - file: chapters/teaching
      - file: chapters/writing
  - caption: At the back
    chapters:
      - file: chapters/methods
      - file: chapters/answers
      - file: chapters/horses_search
      - file: chapters/reference
      - file: chapters/licence
