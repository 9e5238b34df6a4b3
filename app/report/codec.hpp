// Any type that has a list of fields, to JSON and back.
#pragma once

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "report/fields.hpp"

namespace warpbook::report::codec {

using Json = nlohmann::ordered_json;
using Words = std::function<std::string(const Phrase&)>;

template <class T>
concept Record = requires(T& value) { fields(value, [](const char*, auto&) {}); };

template <class T>
std::size_t indexOfName(const std::string& name) {
  const auto found = std::ranges::find(kNames<T>, name);
  if (found == kNames<T>.end()) throw std::invalid_argument(name);
  return found - kNames<T>.begin();
}

// A host site goes only from a program to the runner, so no report has its key.
inline bool isWritten(const HostSite& site) { return !site.empty(); }
bool isWritten(const auto& /*member*/) { return true; }

// Phrases stay phrases unless it is given words for them.
struct Writer {
  Words words;

  Json operator()(const Phrase& phrase) const {
    if (words) return words(phrase);
    if (phrase.key.empty()) return phrase.arguments.empty() ? "" : phrase.arguments.front();
    Json object = {{"key", phrase.key}, {"arguments", phrase.arguments}};
    if (!phrase.places.empty()) object["places"] = (*this)(phrase.places);
    return object;
  }

  Json operator()(const Values& values) const {
    Json object = Json::object();
    for (const auto& [name, value] : values) {
      object[name] = std::visit([](const auto& plain) { return Json(plain); }, value);
    }
    return object;
  }

  template <class... T>
  Json operator()(const std::variant<T...>& variant) const {
    Json object = {{"type", kNames<std::variant<T...>>[variant.index()]}};
    object.update(std::visit(*this, variant));
    return object;
  }

  template <class T>
  Json operator()(const std::optional<T>& optional) const {
    return optional ? (*this)(*optional) : Json();
  }

  template <class T>
  Json operator()(const std::vector<T>& items) const {
    Json array = Json::array();
    for (const T& item : items) {
      array.push_back((*this)(item));
    }
    return array;
  }

  template <class T>
  Json operator()(const T& value) const {
    if constexpr (std::is_enum_v<T>) {
      return kNames<T>[static_cast<std::size_t>(value)];
    } else if constexpr (Record<T>) {
      Json object = Json::object();
      // The lists of fields also serve reading, so they take a mutable record. Nothing is changed.
      fields(const_cast<T&>(value), [&](const char* key, const auto& member) {
        if (isWritten(member)) object[key] = (*this)(member);
      });
      return object;
    } else {
      return value;
    }
  }
};

struct Reader {
  static void read(const Json& json, Phrase& phrase) {
    if (json.is_string()) {
      phrase = literal(json.get<std::string>());
      return;
    }
    json.at("key").get_to(phrase.key);
    json.at("arguments").get_to(phrase.arguments);
    if (const auto places = json.find("places"); places != json.end()) read(*places, phrase.places);
    for (const Phrase::Place& place : phrase.places) {
      if (place.argument >= phrase.arguments.size()) throw std::out_of_range(phrase.key);
    }
  }

  static void read(const Json& json, Values& values) {
    for (const auto& [name, value] : json.items()) {
      values[name] =
          value.is_string() ? Value(value.get<std::string>()) : value.get<std::int64_t>();
    }
  }

  template <class... T>
  static void read(const Json& json, std::variant<T...>& variant) {
    const std::variant<T...> blanks[] = {T{}...};
    variant = blanks[indexOfName<std::variant<T...>>(json.at("type").get<std::string>())];
    std::visit([&](auto& alternative) { read(json, alternative); }, variant);
  }

  template <class T>
  static void read(const Json& json, std::optional<T>& optional) {
    if (!json.is_null()) read(json, optional.emplace(T{}));
  }

  template <class T>
  static void read(const Json& json, std::vector<T>& items) {
    for (const Json& item : json) {
      read(item, items.emplace_back());
    }
  }

  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(indexOfName<T>(json.get<std::string>()));
    } else if constexpr (Record<T>) {
      fields(value, [&](const char* key, auto& member) {
        if (const auto found = json.find(key); found != json.end()) read(*found, member);
      });
    } else if (!json.is_null()) {  // JSON writes NaN and infinity as null
      json.get_to(value);
    }
  }
};

inline std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class T>
std::string encode(const T& value) {
  return dump(Writer{}(value), -1);
}

template <class T>
std::optional<T> decode(std::string_view line) {
  try {
    T value;
    Reader::read(Json::parse(line), value);
    return value;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace warpbook::report::codec
