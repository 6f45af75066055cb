#pragma once

namespace cw::host {

// Makes a program that was started from the desktop look like one started from a terminal.
void prepare_launch(int& argc, char** argv);

}  // namespace cw::host
