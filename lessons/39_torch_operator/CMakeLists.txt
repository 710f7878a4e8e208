add_lesson(
    TITLE "Your kernel in PyTorch"
    EXERCISE norm_op.cpp norm_op.py
    STARTER_FAILS "The kernel knows nothing of strides"
    HARDWARE gpu
    NEEDS 31_rmsnorm
    TORCH_LIBRARY norm_op
    NO_SANITIZER "it has no kernels of its own, and that of lesson 31 is tested there")
