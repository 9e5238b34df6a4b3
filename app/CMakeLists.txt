# Each folder is one target, or a few. docs/developers/architecture.md says what each is for.

# Shared by the application and the programs that it runs.
add_subdirectory(base)
add_subdirectory(report)
add_subdirectory(profiles)

# Loaded into those programs.
add_subdirectory(activities)
add_subdirectory(kit)
add_subdirectory(simulator)
add_subdirectory(tap)

# The application.
add_subdirectory(text)
add_subdirectory(archives)
add_subdirectory(lexer)
add_subdirectory(wording)
add_subdirectory(course)
add_subdirectory(saved)
add_subdirectory(ladder)
add_subdirectory(process)
add_subdirectory(sources)
add_subdirectory(toolchain)
add_subdirectory(diagnosis)
add_subdirectory(devices)
add_subdirectory(remote)
add_subdirectory(runner)
add_subdirectory(xray)
add_subdirectory(tracing)
add_subdirectory(classroom)
add_subdirectory(editing)
add_subdirectory(session)
add_subdirectory(background)
if(WARPBOOK_GUI)
  add_subdirectory(ui)
endif()
add_subdirectory(cli)
