add_lesson(
    TITLE "When not to write a kernel"
    EXERCISE weather.cu
    SOURCES raw_pointers.cu
    LIBRARIES thrust
    LIBRARY_KERNELS
    STARTER_FAILS "3 passes over the readings"
    NO_ESTIMATE "its kernels are Thrust's, which the simulator does not run")
