# A preloaded library's symbols override the program's own, so each exports only what is listed.
function(warpbook_export_only target version patterns)
  file(CONFIGURE OUTPUT ${target}.map CONTENT "${version} { global: ${patterns}; local: *; };\n")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" LINKER:--no-undefined)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
endfunction()

# A part of warpbook_simulator, which entry/ links. It takes the arguments of warpbook_library.
# As objects, the parts and their state are in that library alone.
function(simulator_api_part target)
  add_library(${target} OBJECT)
  warpbook_set_up_target(${target} ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endfunction()

# It has the SONAME of NVIDIA's library, so that once preloaded it is used in its place.
# No file has that name, or it would be found on a real GPU as well.
function(simulator_cuda_library target api soname)
  set(listed "${generated}/${api}_refused.cpp" "${generated}/${api}_per_thread.cpp")
  # They declare entry points in ways of their own.
  set_source_files_properties(${listed} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  warpbook_loaded_library(${target} ${ARGN})
  target_sources(${target} PRIVATE ${listed})
  set_target_properties(${target} PROPERTIES NO_SONAME ON)
  target_link_options(${target} PRIVATE "LINKER:-soname,${soname}")
endfunction()

set(generated "${CMAKE_CURRENT_BINARY_DIR}")
find_package(Eigen3 REQUIRED NO_MODULE)
include(ToolkitNames.cmake)
warpbook_functions_in(cublas_v2.h cublasStatus_t cublas_functions)
warpbook_functions_in(curand.h curandStatus_t curand_functions)
# Each of NVIDIA's other libraries is refused at the call with which a program starts it.
warpbook_list_names(driver cuda.h CUresult "CUDA_SUCCESS|CUDA_ERROR_[A-Z0-9_]+"
  ${cublas_functions} ${curand_functions} cublasInit cublasLtCreate cudnnCreate cufftCreate
  cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany cusolverDnCreate cusparseCreate)
warpbook_list_names(runtime cuda_runtime_api.h cudaError_t "cudaSuccess|cudaError[A-Za-z0-9]+")

# Each uses only those before it.
foreach(folder fat_binary host_program clock calls timeline state host_access checks speed streams
    memory kernels graphs libraries entry driver runtime nvrtc)
  add_subdirectory(${folder})
endforeach()
