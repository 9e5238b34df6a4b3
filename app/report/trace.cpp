#include "report/trace.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "report/codec.hpp"

namespace warpbook::report {

template <>
inline constexpr auto kNames<Scalar::Kind> =
    std::to_array<std::string_view>({"signed", "unsigned", "float", "bool", "pointer"});
template <>
inline constexpr auto kNames<Trace::Space> =
    std::to_array<std::string_view>({"global", "shared", "constant"});
template <>
inline constexpr auto kNames<Trace::Ending> =
    std::to_array<std::string_view>({"finished", "stopped", "full"});

void fields(Scalar& scalar, auto&& visit) {
  visit("kind", scalar.kind);
  visit("bytes", scalar.bytes);
}

void fields(Field& field, auto&& visit) {
  visit("name", field.name);
  visit("offset", field.offset);
  visit("type", field.type);
}

void fields(Trace::Array& array, auto&& visit) {
  visit("name", array.name);
  visit("space", array.space);
  visit("address", array.address);
  visit("start", array.start);
  visit("bytes", array.bytes);
  visit("named", array.named);
  visit("element_bytes", array.elementBytes);
  visit("columns", array.columns);
  visit("fields", array.fields);
}

void fields(Trace::Variable& variable, auto&& visit) {
  visit("name", variable.name);
  visit("type", variable.type);
  visit("file", variable.file);
  visit("first_line", variable.firstLine);
  visit("last_line", variable.lastLine);
}

// All but its tables.
void fields(Trace& trace, auto&& visit) {
  visit("launch_number", trace.launchNumber);
  visit("block", trace.block);
  visit("launch", trace.launch);
  visit("symbol", trace.symbol);
  visit("ptx", trace.ptx);
  visit("ending", trace.ending);
  visit("instructions", trace.instructions);
  visit("lines", trace.lines);
  visit("arrays", trace.arrays);
  visit("variables", trace.variables);
}

namespace {

// The file is CBOR, then these tables as they lie in memory. They may take 64 MB, and the JSON
// library reads a byte string one byte at a time.
void forEachTable(auto& trace, const auto& visit) {
  const auto visitAll = [&](auto&... tables) { (visit(tables), ...); };
  visitAll(trace.pages, trace.steps, trace.turns, trace.splits, trace.exchanges, trace.products,
           trace.matrixElements, trace.requests, trace.offsets, trace.data, trace.assignments,
           trace.values);
}

// Throws the JSON library's exceptions, or std::logic_error.
Trace readTrace(std::string_view bytes) {
  const codec::Json head = codec::Json::from_cbor(bytes, /*strict=*/false);
  Trace trace;
  codec::Reader::read(head, trace);
  std::size_t tableNumber = 0;
  std::string_view rest = bytes.substr(codec::Json::to_cbor(head).size());
  forEachTable(trace, [&]<class Row>(std::vector<Row>& table) {
    static_assert(std::is_trivially_copyable_v<Row>);
    const auto rows = head.at("table_rows").at(tableNumber++).get<std::size_t>();
    if (rows > rest.size() / sizeof(Row)) throw std::length_error("table_rows");
    table.resize(rows);
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(table.data()), rows * sizeof(Row)));
  });
  if (!rest.empty()) throw std::length_error("table_rows");
  return trace;
}

bool isSound(Scalar type) { return std::has_single_bit(type.bytes) && type.bytes <= 8; }

bool isSound(const Trace& trace, const Trace::Request& request) {
  const std::size_t lanes = std::popcount(request.lanes);
  const bool hasData = request.act != Trace::Act::Read && !request.isStray;
  return request.step < trace.steps.size() && request.array < trace.arrays.size() &&
         request.warp < trace.warps() && lanes > 0 && request.bytes > 0 &&
         request.firstOffset + lanes <= trace.offsets.size() &&
         (!hasData || request.firstByte + 2 * lanes * request.bytes <= trace.data.size());
}

// The file comes from a process in which the student's host code ran too.
bool isSound(const Trace& trace) {
  using std::ranges::all_of;
  const auto isLine = [&](std::uint32_t line) { return line < trace.lines.size(); };
  const auto arrayIsSound = [](const Trace::Array& array) {
    return array.elementBytes > 0 && !array.fields.empty() &&
           all_of(array.fields, [](const Field& field) { return isSound(field.type); });
  };
  const auto assignmentIsSound = [&](const Trace::Assignment& assignment) {
    const std::size_t values = assignment.isUniform ? 1 : std::popcount(assignment.lanes);
    return assignment.variable < trace.variables.size() && assignment.warp < trace.warps() &&
           assignment.firstValue + values <= trace.values.size();
  };
  const auto splitIsSound = [&](const Trace::Split& split) {
    return split.step < trace.steps.size() && split.warp < trace.warps();
  };
  const auto exchangeIsSound = [&](const Trace::Exchange& exchange) {
    return exchange.warp < trace.warps() && exchange.kind <= Trace::Exchange::Kind::Ballot &&
           exchange.lanes != 0 && std::ranges::max(exchange.from) < Trace::kLanes;
  };
  const auto productIsSound = [&](const Trace::Product& product) {
    return product.warp < trace.warps() && product.m > 0 && product.n > 0 && product.k > 0 &&
           product.firstElement + product.elements() <= trace.matrixElements.size();
  };
  return threadsOf(trace.launch) >= 1 && threadsOf(trace.launch) <= 1024 &&
         std::ranges::min(trace.launch.grid) > 0 && !trace.steps.empty() &&
         trace.turns.size() == trace.steps.size() * trace.warps() &&
         std::ranges::is_sorted(trace.steps, {}, &Trace::Step::requestsEnd) &&
         trace.steps.back().requestsEnd == trace.requests.size() &&
         all_of(trace.steps, isLine, &Trace::Step::line) &&
         all_of(trace.turns, isLine, &Trace::Turn::nextLine) &&
         all_of(trace.splits, splitIsSound) && all_of(trace.exchanges, exchangeIsSound) &&
         std::ranges::is_sorted(trace.exchanges, {}, &Trace::Exchange::step) &&
         all_of(trace.products, productIsSound) &&
         std::ranges::is_sorted(trace.products, {}, &Trace::Product::step) &&
         all_of(trace.arrays, arrayIsSound) && all_of(trace.assignments, assignmentIsSound) &&
         all_of(trace.variables, [](const auto& variable) { return isSound(variable.type); }) &&
         all_of(trace.pages, [&](const auto& page) { return page.array < trace.arrays.size(); }) &&
         all_of(trace.requests, [&](const auto& request) { return isSound(trace, request); });
}

}  // namespace

std::size_t Trace::bytes() const {
  std::size_t sum = 0;
  forEachTable(*this, [&](const auto& table) { sum += std::span(table).size_bytes(); });
  return sum;
}

std::string encodeTrace(const Trace& trace) {
  codec::Json head = codec::Writer{}(trace);
  forEachTable(trace, [&](const auto& table) { head["table_rows"].push_back(table.size()); });
  std::string bytes;
  codec::Json::to_cbor(head, bytes);
  bytes.reserve(bytes.size() + trace.bytes());
  forEachTable(trace, [&](const auto& table) {
    bytes.append(reinterpret_cast<const char*>(table.data()), std::span(table).size_bytes());
  });
  return bytes;
}

std::optional<Trace> decodeTrace(std::string_view bytes) {
  try {
    if (Trace trace = readTrace(bytes); isSound(trace)) return trace;
    return std::nullopt;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace warpbook::report
