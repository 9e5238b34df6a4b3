// Reading TOML, so that every mistake names its file, its line and its cause.
#pragma once

#define TOML_HEADER_ONLY 0  // the parser is compiled once, in toml_file.cpp
#include <toml++/toml.h>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/problem.hpp"

namespace warpbook {

toml::table readToml(const Path& file);

// A Problem whose first two arguments are the file and the line of `node`.
Problem problemAt(const toml::node& node, std::string key, std::vector<std::string> arguments);

inline int lineOf(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

// Refuses any other key, which would be a misspelling that silently did nothing.
void allowOnly(const toml::table& table, std::initializer_list<std::string_view> keys);

const toml::node& required(const toml::table& table, std::string_view key);
const toml::table& asTable(const toml::node& node);
std::string asString(const toml::node& node);
std::int64_t asNumber(const toml::node& node);

// The place of its string among the names.
std::size_t oneOf(const toml::node& node, const std::vector<std::string>& names);

std::string stringOr(const toml::table& table, std::string_view key, const std::string& fallback);
std::int64_t numberOr(const toml::table& table, std::string_view key, std::int64_t fallback);

bool isSet(const toml::table& table, std::string_view key);  // true or false; false if absent

// The items of the array under `key`; none if there is no such key.
std::vector<const toml::node*> itemsOf(const toml::table& table, std::string_view key);

}  // namespace warpbook
