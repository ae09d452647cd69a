"""The networks in torch: for training, for CUDA, and as the source of the ONNX graphs."""
