# What the calls of cuBLAS and cuRAND do. driver/ has their entry points.
simulator_api_part(simulator_api_libraries OPTIMISED
  SOURCES blas_matrices.cpp blas_vectors.cpp library_work.cpp linear_algebra.cpp xorwow.cpp
  PUBLIC simulator_api_state
  PRIVATE simulator_api_checks simulator_api_host_access simulator_api_host_program
    simulator_api_speed simulator_api_streams simulator_instructions simulator_platform
    Eigen3::Eigen)
# It alone takes Eigen, which is slow to compile.
set_source_files_properties(linear_algebra.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
