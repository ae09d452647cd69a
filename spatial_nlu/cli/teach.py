"""`spatial-nlu teach`."""

import sys
from argparse import Namespace

from spatial_nlu.perception.taught import read_taught
from spatial_nlu.training.annotations import read_labelled
from spatial_nlu.world.storage import home, write_whole


def run(options: Namespace) -> None:
    photos = read_labelled(options.photos)
    read_taught()  # a damaged or unwritable store is reported before the long work
    write_whole(home("classes", "README"), b"Classes that spatial-nlu teach has learned, a file for each set.\n")

    from spatial_nlu.training.teach import MAX_PHOTOS, teach

    if len(photos) > MAX_PHOTOS:
        print(f"Using {MAX_PHOTOS} of the {len(photos)} photos, spread over the classes.", file=sys.stderr)
    classes = teach(photos, options.device or "auto")
    print(f"Learned {', '.join(classes.labels)}. Saved to {classes.save()}.")
