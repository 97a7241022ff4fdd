preset: bookend
timezone: Europe/Berlin

# This example is frozen on 2026-11-12, while the repository around it moves on. Your own would not have this.
severity:
  checkpoint: "off"

# A stand-in for an assistant, so that the night can be shown without a model.
nightly:
  command: [sh, -c, "echo 'Coldest night: 1 C, on 9 November.' > frost.md; echo 'Wrote frost.md from the readings.'"]
