#include "simulator/ptx/types.hpp"

namespace warpbook::simulator {

std::optional<Type> typeNamed(std::string_view name) {
  static constexpr std::pair<std::string_view, Type> kNamed[] = {
      {"pred", kPredicate},
      {"f32", kF32},
      {"f64", kF64},
      {"f16", {Kind::Half, 2}},
      {"f16x2", {Kind::Half, 4}},
      {"bf16", {Kind::Brain, 2}},
      {"bf16x2", {Kind::Brain, 4}},
      {"tf32", {Kind::Tensor, 4}},
      {"e4m3x2", {Kind::E4M3, 2}},
      {"e5m2x2", {Kind::E5M2, 2}},
  };
  for (const auto& [spelling, type] : kNamed) {
    if (name == spelling) return type;
  }

  Type type{.bytes = 1};
  if (name.starts_with('u')) {
    type.kind = Kind::Unsigned;
  } else if (name.starts_with('s')) {
    type.kind = Kind::Signed;
  } else if (!name.starts_with('b')) {
    return std::nullopt;
  }
  for (const std::string_view bits : {"8", "16", "32", "64"}) {
    if (name.substr(1) == bits) return type;
    type.bytes *= 2;
  }
  return std::nullopt;
}

std::optional<Space> spaceNamed(std::string_view name) {
  if (name == "global") return Space::Global;
  if (name == "shared" || name == "shared::cta") return Space::Shared;
  // A block that is in no cluster is a cluster by itself.
  if (name == "shared::cluster") return Space::Shared;
  if (name == "local") return Space::Local;
  if (name == "const") return Space::Constant;
  if (name == "param" || name == "param::entry") return Space::Parameter;
  if (name == "reg") return Space::Register;
  return std::nullopt;
}

}  // namespace warpbook::simulator
