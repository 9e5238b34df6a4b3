#define TOML_IMPLEMENTATION
#include "text/toml_file.hpp"

#include <algorithm>

#include "text/source_text.hpp"

namespace warpbook {

toml::table readToml(const Path& file) {
  try {
    return toml::parse(readSource(file), file.string());
  } catch (const toml::parse_error& error) {
    throw Problem("manifest.syntax", {file, std::to_string(error.source().begin.line),
                                      std::string(error.description())});
  }
}

Problem problemAt(const toml::node& node, std::string key, std::vector<std::string> arguments) {
  const toml::source_region& place = node.source();
  arguments.insert(arguments.begin(),
                   {place.path ? *place.path : "", std::to_string(place.begin.line)});
  return Problem(std::move(key), std::move(arguments));
}

void allowOnly(const toml::table& table, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, node] : table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    throw problemAt(node, "manifest.unknown_key",
                    {std::string(key.str()), join({keys.begin(), keys.end()}, ", ")});
  }
}

const toml::node& required(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node == nullptr) throw problemAt(table, "manifest.missing_key", {std::string(key)});
  return *node;
}

const toml::table& asTable(const toml::node& node) {
  if (!node.is_table()) throw problemAt(node, "manifest.not_table", {});
  return *node.as_table();
}

std::string asString(const toml::node& node) {
  if (!node.is_string()) throw problemAt(node, "manifest.not_string", {});
  return node.as_string()->get();
}

std::int64_t asNumber(const toml::node& node) {
  if (!node.is_integer()) throw problemAt(node, "manifest.not_number", {});
  return node.as_integer()->get();
}

std::size_t oneOf(const toml::node& node, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, asString(node));
  if (found == names.end())
    throw problemAt(node, "manifest.not_one_of", {asString(node), join(names, ", ")});
  return found - names.begin();
}

std::string stringOr(const toml::table& table, std::string_view key, const std::string& fallback) {
  return table.contains(key) ? asString(required(table, key)) : fallback;
}

std::int64_t numberOr(const toml::table& table, std::string_view key, std::int64_t fallback) {
  return table.contains(key) ? asNumber(required(table, key)) : fallback;
}

bool isSet(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node != nullptr && !node->is_boolean()) throw problemAt(*node, "manifest.not_boolean", {});
  return node != nullptr && node->value_or(false);
}

std::vector<const toml::node*> itemsOf(const toml::table& table, std::string_view key) {
  std::vector<const toml::node*> items;
  const toml::node* node = table.get(key);
  if (node == nullptr) return items;
  if (!node->is_array()) throw problemAt(*node, "manifest.not_array", {});
  for (const toml::node& item : *node->as_array()) {
    items.push_back(&item);
  }
  return items;
}

}  // namespace warpbook
