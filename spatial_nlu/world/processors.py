"""Which processor a torch model runs on."""

import torch

from spatial_nlu.world.errors import InputError


def choose_device(name: str = "auto") -> torch.device:
    """`auto` is CUDA where there is one."""
    try:
        device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"The device {name!r} cannot be used: {str(error).splitlines()[0]}") from None
    return device
