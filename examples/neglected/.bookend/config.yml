preset: bookend
timezone: Europe/Berlin
