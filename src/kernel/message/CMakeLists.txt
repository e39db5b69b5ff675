find_path(CEREAL_INCLUDE_DIR cereal/cereal.hpp REQUIRED)
webcl_layer(message USES webcl_base)
target_include_directories(webcl_message SYSTEM PRIVATE ${CEREAL_INCLUDE_DIR})
