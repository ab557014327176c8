"""The networks that are trained, and their way into an ONNX file."""
