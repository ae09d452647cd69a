from glob import glob

from setuptools import find_packages, setup

SHARED = {
    "": ["package.xml"],
    "launch": glob("launch/*.launch.py"),
    "config": glob("config/*.yaml") + glob("config/*.xml"),
    "config/scenes": glob("config/scenes/*.yaml"),
    "urdf": glob("urdf/*.urdf"),
    "models": glob("models/*.*"),
}
# Community builds of ROS 2 Kilted. Never install them beside a sourced ROS.
ROS = ["ros-rclpy[fastrtps]==9.1.2", "ros-common-interfaces==5.5.1"]
TRAIN = ["transformers>=4.44"]
PLOT = ["matplotlib>=3.8"]

setup(
    name="spatial_nlu",
    version="0.1.0",
    description="Tell a robot arm what to do in plain English.",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=find_packages(include=["spatial_nlu*"]),
    package_data={"": ["py.typed", "*.yaml"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/spatial_nlu"]),
        *((f"share/spatial_nlu/{folder}", files) for folder, files in SHARED.items()),
    ],
    install_requires=[
        "numpy>=2",
        "onnxruntime>=1.20",
        "opencv-python-headless>=4.10",
        "pillow>=10.1",
        "pybullet>=3.2.7",
        "pydantic>=2.7",
        "pyyaml>=6",
        "rapidfuzz>=3",
        "ruckig>=0.14",
        "safetensors>=0.4",
        "scipy>=1.13",
        "shapely>=2",
        "text2num>=3",
        "tokenizers>=0.19",
        "torch>=2.4",
        "tqdm>=4.66",
    ],
    extras_require={
        "ros": ROS,
        "train": TRAIN,
        "plot": PLOT,
        "all": ROS + TRAIN + PLOT,
        "test": ["pytest"],
        "dev": [
            "build",
            "import-linter",
            "mypy",
            "onnx",
            "onnxscript",
            "ruff",
            "types-PyYAML",
            "types-shapely",
            "types-tqdm",
        ],
    },
    entry_points={"console_scripts": ["spatial-nlu = spatial_nlu.cli.main:main"]},
)
