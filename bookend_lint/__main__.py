import sys

from bookend_lint.cli import main

sys.exit(main())
