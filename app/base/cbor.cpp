#include "base/cbor.hpp"

namespace warpbook {
namespace {

// CBOR's text must be UTF-8, so every string travels as bytes.
void turnStringsIntoBytes(nlohmann::json& value) {
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    value = nlohmann::json::binary(std::vector<std::uint8_t>(text.begin(), text.end()));
  } else if (value.is_structured()) {
    for (nlohmann::json& part : value) {
      turnStringsIntoBytes(part);
    }
  }
}

void turnBytesIntoStrings(nlohmann::json& value) {
  if (value.is_binary()) {
    value = std::string(value.get_binary().begin(), value.get_binary().end());
  } else if (value.is_structured()) {
    for (nlohmann::json& part : value) {
      turnBytesIntoStrings(part);
    }
  }
}

}  // namespace

std::string toCbor(nlohmann::json value) {
  turnStringsIntoBytes(value);
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return bytes;
}

nlohmann::json parseCbor(std::string_view bytes) {
  nlohmann::json value = nlohmann::json::from_cbor(bytes);
  turnBytesIntoStrings(value);
  return value;
}

}  // namespace warpbook
