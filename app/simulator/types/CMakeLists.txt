# The plain values that the core's header shares with the core's own parts.
add_library(simulator_types INTERFACE)
warpbook_offer_headers(simulator_types INTERFACE)
target_link_libraries(simulator_types INTERFACE warpbook_report)
