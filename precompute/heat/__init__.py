"""One 3 × 3 convolution learns the explicit step of the heat equation."""
