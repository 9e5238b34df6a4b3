# Reads CMake's compile_commands.json, and writes to `database` one that suits clang-tidy: a command
# for each source even if it is compiled in a batch, and none that needs g++'s precompiled headers.
# Prints a line for each source: its path, its precompiled header and the number of its flags.

function replaced(text, old, new,    at) {
  at = index(text, old)
  return substr(text, 1, at - 1) new substr(text, at + length(old))
}

function add(source) {
  if (source in seen) return
  seen[source]
  printf "%s{\n%s\n%s\n  \"file\": \"%s\"\n}", count++ ? ",\n" : "[", directory,
    replaced(command, file, source), source >database
  print source "\t" headers "\t" numberOf[flags]
}

/^  "directory": / { directory = $0 }

/^  "command": / {
  command = $0
  headers = /test_headers.dir\/cmake_pch/ ? "test" : /cmake_pch/ ? "standard" : "none"
  sub(/ -Winvalid-pch -include (\\"[^"]*\\"|[^ ]*)/, "", command)
  flags = headers substr(command, 1, index(command, " -o "))
  if (!(flags in numberOf)) numberOf[flags] = ++kinds
}

/^  "file": / {
  split($0, fields, "\"")
  file = fields[4]
  if (file !~ /\.dir\/Unity\//) {
    add(file)
    next
  }
  while ((getline line <file) > 0) if (split(line, fields, "\"") == 3) add(fields[2])
  close(file)
}

END { print count ? "]" : "[]" >database }
