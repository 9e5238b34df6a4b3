// Values as CBOR, for what JSON cannot carry: machine code, and text that may not be UTF-8.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace warpbook {

// Its strings may hold any bytes.
std::string toCbor(nlohmann::json value);

// Throws the JSON library's exceptions.
nlohmann::json parseCbor(std::string_view bytes);

// Nothing unless the bytes are one whole value of this type.
template <class T>
std::optional<T> fromCbor(std::string_view bytes) {
  try {
    return parseCbor(bytes).get<T>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace warpbook
