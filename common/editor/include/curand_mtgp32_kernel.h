/* clang includes this header in every CUDA file, and cuRAND may not be installed. */
