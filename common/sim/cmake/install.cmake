# The package for find_package(CudaSim). It names no absolute path of its own, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/CudaSim")
set_target_properties(cudasim_runtime PROPERTIES EXPORT_NAME runtime)
set_target_properties(cudasim_fast PROPERTIES EXPORT_NAME fast EXCLUDE_FROM_ALL FALSE)
set_target_properties(cudasim_estimate PROPERTIES EXPORT_NAME estimate EXCLUDE_FROM_ALL FALSE)
set_target_properties(cudasim_compile PROPERTIES EXPORT_NAME compile)

# In a folder of their own, so that no other program takes our cuda_runtime.h for NVIDIA's.
install(DIRECTORY include/ DESTINATION include/cudasim)
install(TARGETS cudasim_runtime cudasim_fast cudasim_estimate cudasim_compile
    EXPORT CudaSimTargets INCLUDES DESTINATION include/cudasim)
install(EXPORT CudaSimTargets NAMESPACE CudaSim:: DESTINATION "${package}")
install(FILES debugger.gdb DESTINATION "${CMAKE_INSTALL_DATADIR}/cudasim")

write_basic_package_version_file(CudaSimConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/CudaSimConfig.cmake cmake/CudaSimFunctions.cmake
    "${CMAKE_CURRENT_BINARY_DIR}/CudaSimConfigVersion.cmake" DESTINATION "${package}")
