// Every open document: saves them as they change, and hears when others have.
#pragma once

#include <chrono>
#include <functional>
#include <list>

#include "editing/document.hpp"
#include "editing/file_watch.hpp"

namespace warpbook::editing {

class OpenDocuments {
 public:
  using Warn = std::function<void(const report::Phrase&)>;

  // `wake` is called from another thread when collect() has something to do.
  OpenDocuments(std::function<void()> wake, Warn warn)
      : watch_(std::move(wake), FileWatch::Hears::SavesAndRemovals), warn_(std::move(warn)) {}

  // With the edit that is saved in `file`, unless that is empty. It lives until it is closed.
  Document& open(std::string path, const std::optional<SavedText>& ofCourse, const Path& file);
  void close(const Document& document);

  // Takes in the files that others have saved or deleted. Returns whether there were any.
  bool collect();

  // A file can be watched only once its folder exists. Returns whether it is watched.
  bool watch(Document& document);

  // For a run: with the latest that was saved, even where the system tells of no saves.
  void offer(Document& document);

  // After the assumed encoding has changed.
  void readInNewEncoding();

  // Call at every frame. It leaves a slow disk some time between saves.
  void saveChanges();
  // Or to see whether a file that has vanished comes back.
  [[nodiscard]] bool isWaitingToSave() const;

  // Both try now, even what has failed before, and return whether it is all on the disk.
  bool save(Document& document);
  bool saveAll();

 private:
  void look(Document& document);
  void attempt(Document& document, void (Document::*action)());

  std::list<Document> documents_;
  FileWatch watch_;
  Warn warn_;
  std::chrono::steady_clock::time_point nextSave_;
  std::set<Path> vanished_;
  std::chrono::steady_clock::time_point vanishedAt_;
};

}  // namespace warpbook::editing
