"""`riddler mark`: a folder of students' files, marked into a spreadsheet."""
