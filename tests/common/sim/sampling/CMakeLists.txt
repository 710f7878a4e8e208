# The estimating run: its counts, its samples, and that programs give their results in it too.
set(card "multiprocessors=100 shared_bytes_per_multiprocessor=200000 l2_bytes=16000000 memory_bytes=80000000000")
foreach(name instructions accesses samples)
    cudasim_add_executable(sim_sampling_${name} ESTIMATE ${name}.cu)
    target_include_directories(sim_sampling_${name} SYSTEM PRIVATE ../support)
    steps_add_test(sim.sampling.${name}
        COMMAND env "CUDASIM_CARD=${card}" bash "${expect}" run ${name}.cu "$<TARGET_FILE:sim_sampling_${name}>")
endforeach()

foreach(name active_mask grid_barrier look_back variable_forms volatile_flags)
    cudasim_add_executable(sim_sampling_${name} ESTIMATE ../programs/${name}.cu)
    target_include_directories(sim_sampling_${name} SYSTEM PRIVATE ../support)
    steps_add_test(sim.sampling.${name} COMMAND bash "${expect}" run ${name}.cu "$<TARGET_FILE:sim_sampling_${name}>")
endforeach()

cudasim_add_executable(sim_sampling_faults ESTIMATE faults.cu)
steps_add_test(sim.sampling.faults
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/faults_test.sh" "$<TARGET_FILE:sim_sampling_faults>")
