// A box under each exercise whose solution holds a number, to check an answer against it.

(() => {
  const VERDICTS = {
    right: "That's right.",
    rounded: "That's right, to the places that you gave. The solution has it exactly.",
    rough: "That is close, but too rough to be sure. Give more digits, or a fraction.",
    close: "Very nearly. Check how you rounded the last digit.",
    sign: "That is the right size. Check its sign.",
    units: "Those are the right digits. Check the units: is it a percentage, or an amount?",
    ambiguous: "That can be read in two ways. Use a point for decimals, and leave out any mark between thousands.",
    odds: "That looks like odds, or a range. Give one number: a chance of one in four is 1/4.",
    unreadable: "That can't be read as one number. Type just the number, like 12, 2/7, 0.25 or 25%.",
    empty: "Type your answer first.",
    wrong: "That's not it. Try again, or open the hint.",
  };

  const FORM = `
    <label>Your answer <input type="text" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
    <button>Check</button>
    <p role="status"></p>`;

  for (const exercise of document.querySelectorAll(".exercise")) {
    const result = exercise.querySelector(".result")?.textContent;
    if (!result || !typedNumbers.isNumber(result)) continue;
    const form = Object.assign(document.createElement("form"), { className: "check screen-only", innerHTML: FORM });
    form.setAttribute("aria-label", `Check exercise ${exercise.querySelector("strong").textContent}`);
    const [input, status] = form.querySelectorAll("input, p");
    const say = (verdict) => {
      form.dataset.verdict = verdict;
      status.replaceChildren(VERDICTS[verdict] ?? "");
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      say(typedNumbers.judge(input.value, result, "rounded" in exercise.dataset, exercise.dataset.counts));
    });
    input.addEventListener("input", () => say(""));
    exercise.querySelector("details").before(form);
  }
})();
