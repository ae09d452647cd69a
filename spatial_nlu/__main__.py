"""`python -m spatial_nlu` is `spatial-nlu`; torchrun needs it in this form."""

import sys

from spatial_nlu.cli.main import main

sys.exit(main())
