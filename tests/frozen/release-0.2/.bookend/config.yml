preset: bookend
timezone: Europe/Vienna
commit: false
prompt_recall: true
