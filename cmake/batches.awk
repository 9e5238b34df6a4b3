# Sorts C++ sources into batches that mean the same when read as one file. Most of the time spent
# on a file goes to the standard library's templates, which a batch instantiates once.
#   awk -f batches.awk -v most=FILES_IN_A_BATCH -v root=CLONE SOURCE...
# Prints a batch a line: the numbers of its sources, from 1.
#
# Two sources stay apart if one keeps a name to itself that the other, or a header of the other,
# mentions. Declarations are recognised by clang-format's layout: they start in the first column.

# The line without comments and literals. `closing` carries a raw string over to the next line.
function codeOf(line,    code, found) {
  code = ""
  while (line != "") {
    if (closing != "") {
      if (!(found = index(line, closing))) return code
      line = substr(line, found + length(closing))
      closing = ""
      code = code " "
    } else if (match(line, /R"[a-z]*\(|\/\/|\/\*|"([^"\\]|\\.)*"|'([^'\\]|\\.)'/)) {
      code = code substr(line, 1, RSTART - 1) " "
      found = substr(line, RSTART, RLENGTH)
      line = found == "//" ? "" : substr(line, RSTART + RLENGTH)
      if (found == "/*") closing = "*/"
      if (found ~ /^R/) closing = ")" substr(found, 3, length(found) - 3) "\""
    } else {
      return code line
    }
  }
  return code
}

# A function is known as "name(", so that a local variable of that name keeps nothing apart.
function noteMentions(file, code,    name) {
  while (match(code, /(\.|->|::)?[A-Za-z_][A-Za-z0-9_]*/)) {
    name = substr(code, RSTART, RLENGTH)
    code = substr(code, RSTART + RLENGTH)
    if (name !~ /^[A-Za-z_]/) continue
    mentions[file, name]++
    if (code ~ /^(\(|<[^< ])/) mentions[file, name "("]++
  }
}

function noteDeclaration(file, code,    isFunction) {
  gsub(/\[\[[^]]*\]\]|__attribute__\(\([^)]*\)\)|alignas\([^)]*\)| final/, "", code)
  while (gsub(/<[^<>]*>/, "", code)) continue
  if (!match(code, /[A-Za-z_][A-Za-z0-9_]*(\(|\[|;| ?\{| =| :( |$))/)) return
  code = substr(code, RSTART, RLENGTH)
  isFunction = sub(/\($/, "", code)
  sub(/[^A-Za-z0-9_].*/, "", code)
  if (isFunction && code ~ /^([A-Z0-9_]+|static_assert)$/) return # a macro, such as TEST
  kept[file] = kept[file] " " code (isFunction ? "(" : "")
}

function headerNamed(name, file,    folders, i, line) {
  sub(/[^\/]*$/, "", file)
  folders[1] = file
  folders[2] = root "/app/"
  folders[3] = root "/tests/"
  for (i = 1; i <= 3; i++) {
    file = folders[i] name
    if (file in scanned) return file
    if ((getline line <file) >= 0) {
      close(file)
      return file
    }
  }
  return ""
}

function scan(file,    line, code, anonymous, pieces, names, count, i, header) {
  if (file in scanned) return
  scanned[file]
  closing = ""
  while ((getline line <file) > 0) {
    if (closing == "" && line ~ /^#include "/) {
      split(line, pieces, "\"")
      names[++count] = pieces[2]
      continue
    }
    if (line ~ /^}  \/\/ namespace\r?$/) anonymous = 0
    code = codeOf(line)
    noteMentions(file, code)
    if (code ~ /^namespace \{/) anonymous = 1
    else if (code ~ /^# *(define|undef) /) alone[file]
    else if (code ~ /^using namespace /) directives[file] = directives[file] code
    else if (code ~ /^using [^=]*;/) borrowed[file] = borrowed[file] " " code
    else if (anonymous ? code ~ /^[A-Za-z_[]/ : code ~ /^(static |int main\()/) noteDeclaration(file, code)
  }
  close(file)
  for (i = 1; i <= count; i++) {
    if ((header = headerNamed(names[i], file)) == "") continue
    includes[file, ++includeCount[file]] = header
    scan(header)
  }
}

function reach(source, file,    i) {
  if ((source, file) in reached) return
  reached[source, file]
  parts[source, ++partCount[source]] = file
  for (i = 1; i <= includeCount[file]; i++) reach(source, includes[file, i])
}

# Another source's use would hide from clang-tidy that a using-declaration is not needed.
function borrowsInVain(file,    names, i) {
  for (i = split(borrowed[file], names, ";") - 1; i > 0; i--) {
    sub(/.*::/, "", names[i])
    if (!((file, names[i]) in mentions)) return 1
  }
  return 0
}

# What its own headers mention, a source has already lived with.
function disturbs(source, other,    names, count, i, j, part) {
  count = split(kept[source], names, " ")
  for (j = 1; j <= partCount[other]; j++) {
    part = parts[other, j]
    if ((source, part) in reached) continue
    for (i = 1; i <= count; i++) if ((part, names[i]) in mentions) return 1
  }
  return 0
}

function fits(source, batch,    i, other) {
  if (size[batch] >= most || source in alone) return 0
  for (i = 1; i <= size[batch]; i++) {
    other = member[batch, i]
    if (other in alone || directives[source] != directives[other]) return 0
    if (disturbs(source, other) || disturbs(other, source)) return 0
  }
  return 1
}

BEGIN {
  for (number = 1; number < ARGC; number++) {
    source = ARGV[number]
    scan(source)
    reach(source, source)
    if (borrowsInVain(source)) alone[source]
    for (batch = 1; batch <= batches && !fits(source, batch); batch++) continue
    if (batch > batches) batches = batch
    member[batch, ++size[batch]] = source
    numbers[batch] = numbers[batch] (size[batch] > 1 ? " " : "") number
  }
  for (batch = 1; batch <= batches; batch++) print numbers[batch]
}
