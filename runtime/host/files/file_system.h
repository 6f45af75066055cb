// The few file operations that C leaves to the operating system. Failures are left in errno.
#pragma once

#include <cstdio>
#include <string>

namespace cw::host {

// "PATH: No such file or directory", from errno.
std::string describe_failure(const std::string& path);

// False, too, for a file so large that it cannot be what was wanted.
bool read_whole_file(const std::string& path, std::string& contents);

bool file_exists(const std::string& path);
// Whether something is there that is not a plain file: a device, a pipe, a link or a folder.
bool is_special_file(const std::string& path);
// What a link leads to, or else `path`. A link such as /dev/stdout stands for an open file and not
// for its name, and is not followed.
std::string follow_link(const std::string& path);

enum class FileKind { kData, kExecutable };

// Makes the folders that lead to the file.
void make_folders_for(const std::string& path);
// Makes or empties a file, and opens it for writing.
std::FILE* create_file(const std::string& path, FileKind kind);
// A file on `folder`'s disk that goes with this process, unless it is given a name first. Only
// Linux has these, and not on every file system.
std::FILE* create_unnamed_file(const std::string& folder, FileKind kind);
// Fails if `path` exists.
bool give_name(std::FILE* unnamed, const std::string& path);
// Waits for the disk.
bool sync_file(std::FILE* file);
// In one step, whether or not `target` exists.
bool rename_over(const std::string& source, const std::string& target);
// Adds all of the bytes, or none.
bool append_to_file(const std::string& path, const void* bytes, size_t size);

int process_id();
// "" if it is not set.
std::string environment_variable(const char* name);
// Keeps newlines and control bytes as they are.
void use_binary_mode(std::FILE* stream);

// Where this user's saves go, or "" if the environment does not say.
std::string default_data_folder();

}  // namespace cw::host
