# All that a student needs but CUDA, which `make editor` then fetches into .deps/.
FROM debian:12
RUN apt-get update && apt-get install -y --no-install-recommends \
    make gcc g++ libc6-dev gdb gdbserver clangd git less procps unzip ca-certificates python3-pip \
    libcriterion-dev libjansson-dev libdw-dev liblapacke-dev libpng-dev \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --shell /bin/bash student
