# steps_calibrate: the microbenchmarks behind `steps calibrate`. They print a card's file.
if(NOT TARGET kit)
    return()
endif()
add_executable(steps_calibrate EXCLUDE_FROM_ALL
    arithmetic.cu atomics.cu calibration.cu main.cu memory.cu sm.cu tensor_cores.cu)
target_link_libraries(steps_calibrate PRIVATE kit)
target_compile_options(steps_calibrate PRIVATE --extended-lambda)
