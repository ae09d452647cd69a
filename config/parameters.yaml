# Node parameters. The cell, the scene and the simulator's options are launch arguments.
/**/grounder:
  ros__parameters:
    device: auto  # CUDA where there is one; or cpu, cuda, cuda:1
    weights: ""  # empty for the shipped model
/**/commander:
  ros__parameters:
    reply_timeout: 60.0  # seconds to wait for the grounder, or for a look at the table
    # threshold: 0.9  # the confidence needed to act
/**/detector:
  ros__parameters:
    compressed: false  # take the colour from camera/color/image_raw/compressed
/**/executor:
  ros__parameters:
    silence_timeout: 10.0  # seconds without joint states or a new scene before a move fails
