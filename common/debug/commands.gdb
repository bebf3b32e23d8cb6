# What gdb needs to know to debug kernels on the simulator. See handouts/guide/debugging.md.

set sysroot /
set displaced-stepping off
set trust-readonly-sections on
set print thread-events off
set print inferior-events off

define quietly
    pipe with confirm off -- $arg0 $arg1 $arg2 | cat >/dev/null
end

# `step` goes from a launch straight to its kernel.
quietly skip -rfunction ^dim3::

define cuda
    set $cuda_word = 0
    while $cuda_word < $argc
        eval "monitor word $arg%d", $cuda_word++
    end
    monitor cuda
    if $_thread > 0 && *(char *)0x16ffffffffff
        continue
    end
end
document cuda
Show or change the kernel's thread in focus.
Usage: cuda [block X[,Y[,Z]]] [thread X[,Y[,Z]]]
       cuda warp W lane L
A thread that has not had its turn yet runs up to where the last one stood.
end

define info cuda
    set $cuda_word = 0
    while $cuda_word < $argc
        eval "monitor word $arg%d", $cuda_word++
    end
    monitor info-cuda
end
document info cuda
Show where the threads of the stopped kernel are.
Usage: info cuda threads
       info cuda kernels
end
