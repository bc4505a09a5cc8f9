format: jb-book
root: index
parts:
  - caption: Hunter or Hunted?
    chapters:
      - {file: hunter-or-hunted, title: The rules}
      - {file: hunter-or-hunted-play, title: Play}
      - {file: hunter-or-hunted-aid, title: Play aid}
  - caption: The Space Hunter
    chapters:
      - {file: space-hunter, title: The rules}
      - {file: space-hunter-play, title: Play}
      - file: ship-sheets
      - {file: space-hunter-aid, title: Play aid}
  - caption: Workshop
    chapters:
      - file: workshop
      - file: workshop-odds
      - file: workshop-formulas
      - file: workshop-victory
      - file: workshop-house-rules
      - file: workshop-tactics
      - file: workshop-new-scenario
  - caption: Reference
    chapters:
      - file: at-the-table
      - file: rulings
      - file: glossary
      - file: credits
