# Node parameters. The cell, the scene and the simulator's options are launch arguments.
/**/grounder:
  ros__parameters:
    device: auto  # CUDA where there is one; or cpu, cuda, cuda:1
    weights: ""  # empty for the shipped model
/**/commander:
  ros__parameters:
    reply_timeout: 60.0  # seconds to wait for the grounder, or for a look at the table
    # threshold: 0.9  # the confidence needed to act
    # confirm: true  # ask before each move; the default on a real cell
    log_megabytes: 100.0
    language_model: ""  # none; or an OpenAI-compatible API, such as http://127.0.0.1:8080/v1
    language_model_name: ""
    locations: ""  # none; or a file of where things are found
/**/detector:
  ros__parameters:
    compressed: false  # take the colour from camera/color/image_raw/compressed
/**/speech:
  ros__parameters:
    microphone: ""  # none; or default, or part of a device's name
    wake_word: ""  # none: only the talk button, and "stop", are obeyed
    speak: false
    keep_audio: false
/**/executor:
  ros__parameters:
    silence_timeout: 10.0  # seconds without a new scene before a move fails
