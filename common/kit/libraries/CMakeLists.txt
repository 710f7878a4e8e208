# What a lesson can name in LIBRARIES besides the kit's parts: cublas, cusparse, cudnn, nccl and mpi. Each is a target,
# or else has a reason for its absence. They link imported targets, whose headers count as the system's.

function(offer library)
    add_library(${library} INTERFACE)
    target_link_libraries(${library} INTERFACE ${ARGN})
endfunction()

# `version` is that of the copy that was found and refused, if there was one.
function(lack library what version)
    set(reason "${what} is not installed")
    if(version)
        string(APPEND reason ", only ${version}")
    endif()
    steps_library_missing(${library} "${reason} (see docs/setup.md)")
endfunction()

function(offer_from_toolkit library what)
    if(TARGET CUDA::${library} AND EXISTS "${CUDA_${library}_LIBRARY}")
        offer(${library} CUDA::${library})
    else()
        lack(${library} "${what}" "")
    endif()
endfunction()

function(offer_cudnn)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cudnn-frontend.pin)
    file(STRINGS cudnn-frontend.pin pinned REGEX "^version=")
    string(REPLACE "version=" "" pinned "${pinned}")
    find_package(CUDNN 9 QUIET)
    find_package(CudnnFrontend ${pinned} EXACT QUIET)
    if(NOT CUDNN_FOUND)
        lack(cudnn "cuDNN 9" "${CUDNN_VERSION}")
    elseif(NOT TARGET CUDA::nvrtc)
        lack(cudnn "NVRTC, which cuDNN needs," "")
    elseif(NOT CudnnFrontend_FOUND)
        lack(cudnn "cudnn-frontend ${pinned}" "${CudnnFrontend_VERSION}")
    else()
        offer(cudnn CudnnFrontend::headers CUDNN::cudnn CUDA::nvrtc CUDA::cudart ${CMAKE_DL_LIBS})
        # No lesson saves a graph as JSON, and the code for that is slow to compile.
        target_compile_definitions(cudnn INTERFACE CUDNN_FRONTEND_SKIP_JSON_LIB=)
    endif()
endfunction()

function(offer_nccl)
    find_package(NCCL 2.18 QUIET)
    if(NCCL_FOUND)
        offer(nccl NCCL::nccl CUDA::cudart)
    else()
        lack(nccl "NCCL 2.18 or later" "${NCCL_VERSION}")
    endif()
endfunction()

# The C API alone. Its users get the launcher's path as the string STEPS_MPIEXEC.
function(offer_mpi)
    # Where there is no MPI, FindMPI would compile a trial program each time that CMake runs.
    find_program(launcher NAMES ${MPIEXEC_EXECUTABLE} mpiexec mpirun NO_CACHE
        HINTS ${MPI_HOME} ENV MPI_HOME PATH_SUFFIXES bin)
    if(launcher)
        set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out MPI's C++ bindings")
        find_package(MPI QUIET COMPONENTS CXX)
    endif()
    if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
        offer(mpi MPI::MPI_CXX)
        target_compile_definitions(mpi INTERFACE "STEPS_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\"")
    else()
        lack(mpi "MPI" "")
    endif()
endfunction()

# Thrust is only headers. nvcc always takes its toolkit's. For the host backend g++ takes those too if it can, and
# else the system's, which only thrust_cpu names: nothing that nvcc or the simulator compiles may see that folder.
function(offer_thrust)
    set(toolkit ${CUDAToolkit_INCLUDE_DIRS})
    if(_steps_nvcc)  # also one that does not work
        file(REAL_PATH "${_steps_nvcc}" nvcc)
        get_filename_component(folder "${nvcc}" DIRECTORY)
        list(APPEND toolkit "${folder}/../include")
    endif()
    find_path(THRUST_INCLUDE_DIR thrust/version.h HINTS ${toolkit} PATH_SUFFIXES cccl)
    if(NOT THRUST_INCLUDE_DIR)
        lack(thrust "Thrust" "")
        return()
    endif()
    offer(thrust)
    offer(thrust_gpu)
    target_compile_options(thrust_gpu INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>")
    offer(thrust_cpu)
    target_include_directories(thrust_cpu SYSTEM INTERFACE "${THRUST_INCLUDE_DIR}")
    target_compile_definitions(thrust_cpu INTERFACE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP __host__= __device__=)
endfunction()

# conda's compiler brings its own C library, and cannot use the headers that lie among the system's.
if(NOT "/usr/include" IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    list(APPEND CMAKE_IGNORE_PATH /usr/include "/usr/include/${CMAKE_LIBRARY_ARCHITECTURE}")
endif()

# MPI only starts the ranks of NCCL, so it too is of no use without the toolkit.
if(STEPS_HAVE_CUDA)
    offer_from_toolkit(cublas "cuBLAS")
    offer_from_toolkit(cusparse "cuSPARSE")
    offer_cudnn()
    offer_nccl()
    offer_mpi()
else()
    foreach(library cublas cusparse cudnn nccl mpi)
        steps_library_missing(${library} "${STEPS_CUDA_MISSING}")
    endforeach()
endif()

offer_thrust()

# cli11: for a lesson whose program takes flags.
find_package(CLI11 QUIET)
if(CLI11_FOUND)
    offer(cli11 CLI11::CLI11)
else()
    lack(cli11 "CLI11" "")
endif()
