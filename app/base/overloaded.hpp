// Several lambdas as one visitor, for std::visit.
#pragma once

namespace warpbook {

template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

}  // namespace warpbook
