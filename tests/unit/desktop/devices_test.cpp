// Gamepads and sound, on the real SDL with its virtual joysticks and its driver for files.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "runtime/host/desktop/window/controls.h"
#include "runtime/host/desktop/window/settings.h"
#include "runtime/host/desktop/window/speaker.h"
#include "runtime/host/files/file_system.h"

// For the functions that the player has no use for.
#define FROM_SDL(name) \
  reinterpret_cast<decltype(&::name)>(dlsym(dlopen("libSDL2-2.0.so.0", RTLD_NOW), #name))

namespace cw::host {
namespace {

template <typename Device>
void deliver_events(Device& device) {
  for (SDL_Event event; sdl.SDL_PollEvent(&event) != 0;) {
    device.handle(event);
  }
}

class Pads : public testing::Test {
 protected:
  static SDL_Joystick* plug_in() {
    const int index = FROM_SDL(SDL_JoystickAttachVirtual)(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    return FROM_SDL(SDL_JoystickOpen)(index);
  }

  static void set(SDL_Joystick* pad, SDL_GameControllerButton button, bool is_down) {
    FROM_SDL(SDL_JoystickSetVirtualButton)(pad, button, is_down ? SDL_PRESSED : SDL_RELEASED);
  }

  PlayerButtons buttons() {
    deliver_events(controls_);
    return controls_.take_buttons();
  }

  SdlLibrary library_;
  Bindings bindings_ = default_bindings();
  Controls controls_{bindings_};
};

TEST_F(Pads, KeepTheirPlayersAsOthersComeAndGo) {
  SDL_Joystick* first = plug_in();
  SDL_Joystick* second = plug_in();
  EXPECT_EQ(buttons(), PlayerButtons{});
  set(first, SDL_CONTROLLER_BUTTON_A, true);
  FROM_SDL(SDL_JoystickSetVirtualAxis)(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  EXPECT_EQ(buttons(), (PlayerButtons{CW_O, CW_UP}));

  FROM_SDL(SDL_JoystickDetachVirtual)(0);
  EXPECT_EQ(buttons(), (PlayerButtons{0, CW_UP}));

  // Its index is 1, its instance 2 and its player 0.
  SDL_Joystick* third = plug_in();
  deliver_events(controls_);
  set(third, SDL_CONTROLLER_BUTTON_START, true);
  EXPECT_EQ(buttons(), (PlayerButtons{CW_PAUSE, CW_UP}));
}

TEST_F(Pads, APressBetweenTwoTicksIsSeen) {
  SDL_Joystick* pad = plug_in();
  deliver_events(controls_);
  set(pad, SDL_CONTROLLER_BUTTON_B, true);
  deliver_events(controls_);
  set(pad, SDL_CONTROLLER_BUTTON_B, false);
  EXPECT_EQ(buttons(), PlayerButtons{CW_X});
  EXPECT_EQ(buttons(), PlayerButtons{});
}

TEST_F(Pads, AJoystickWithNoMappingPlays) {
  const int index = FROM_SDL(SDL_JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_ARCADE_STICK, 2, 10, 1);
  ASSERT_FALSE(FROM_SDL(SDL_IsGameController)(index));
  SDL_Joystick* stick = FROM_SDL(SDL_JoystickOpen)(index);
  deliver_events(controls_);
  FROM_SDL(SDL_JoystickSetVirtualHat)(stick, 0, SDL_HAT_LEFT);
  FROM_SDL(SDL_JoystickSetVirtualAxis)(stick, 1, SDL_JOYSTICK_AXIS_MAX);
  FROM_SDL(SDL_JoystickSetVirtualButton)(stick, 1, SDL_PRESSED);
  EXPECT_EQ(buttons(), PlayerButtons{CW_LEFT | CW_DOWN | CW_X});
  rebind(bindings_, {Device::kJoystick, 1, CW_PAUSE});
  EXPECT_EQ(buttons(), PlayerButtons{CW_LEFT | CW_DOWN | CW_PAUSE});
}

TEST_F(Pads, TakeMappingsFromAFileBesideTheProgram) {
  const int index = FROM_SDL(SDL_JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_ARCADE_STICK, 2, 10, 1);
  SDL_JoystickGUID model = FROM_SDL(SDL_JoystickGetDeviceGUID)(index);
  // The database leaves out the checksum of the name.
  model.data[2] = model.data[3] = 0;
  char text[2 * sizeof model + 1] = {};
  FROM_SDL(SDL_JoystickGetGUIDString)(model, text, sizeof text);
  const auto path =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("gamecontrollerdb.txt");
  std::ofstream(path) << text << ",Stick,start:b4,platform:Linux,\r\n";
  Controls controls(bindings_);
  std::filesystem::remove(path);

  SDL_Joystick* stick = FROM_SDL(SDL_JoystickOpen)(index);
  deliver_events(controls);
  FROM_SDL(SDL_JoystickSetVirtualButton)(stick, 4, SDL_PRESSED);
  deliver_events(controls);
  EXPECT_EQ(controls.take_buttons(), PlayerButtons{CW_PAUSE});
}

TEST_F(Pads, AHeldButtonIsIgnoredUntilItIsReleased) {
  SDL_Joystick* pad = plug_in();
  deliver_events(controls_);
  set(pad, SDL_CONTROLLER_BUTTON_A, true);
  controls_.ignore_until_released();
  EXPECT_EQ(buttons(), PlayerButtons{});
  set(pad, SDL_CONTROLLER_BUTTON_A, false);
  EXPECT_EQ(buttons(), PlayerButtons{});
  set(pad, SDL_CONTROLLER_BUTTON_A, true);
  EXPECT_EQ(buttons(), PlayerButtons{CW_O});
}

TEST(TouchPad, TakesAnyFingerOnATouchScreenAndNoneOnATrackpad) {
  TouchPad pad;
  pad.resize({700, 700});
  const auto finger = [&](uint32_t type, SDL_FingerID id, float x, float y) {
    SDL_Event event = {};
    event.tfinger.type = type;
    event.tfinger.fingerId = id;
    event.tfinger.x = x / 700;
    event.tfinger.y = y / 700;
    pad.handle(event);
  };
  finger(SDL_FINGERDOWN, 1, 75, 525);
  EXPECT_EQ(pad.take_buttons(), 0);

  SDL_Event made_up_click = {};
  made_up_click.button.type = SDL_MOUSEBUTTONDOWN;
  made_up_click.button.which = SDL_TOUCH_MOUSEID;
  pad.handle(made_up_click);
  EXPECT_TRUE(pad.claims(made_up_click, {75, 525}));
  EXPECT_FALSE(pad.claims(made_up_click, {350, 200}));

  finger(SDL_FINGERDOWN, 1, 75, 525);
  finger(SDL_FINGERDOWN, 2, 625, 475);
  finger(SDL_FINGERUP, 2, 625, 475);
  EXPECT_EQ(pad.take_buttons(), CW_LEFT | CW_X);
  finger(SDL_FINGERMOTION, 1, 275, 425);
  EXPECT_EQ(pad.take_buttons(), CW_RIGHT | CW_UP);
  finger(SDL_FINGERUP, 1, 275, 425);
  EXPECT_EQ(pad.take_buttons(), 0);
}

TEST(Speaker, MovesToAnotherDeviceWhenItsOwnFails) {
  constexpr int kMostTicks = 10'000;
  const std::string path = testing::TempDir() + "sound-" + std::to_string(process_id());
  const std::vector<int16_t> samples(CW_MAX_TICK_SAMPLES, 0x4141);
  const SdlLibrary library;
  setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
  Speaker speaker;
  setenv("SDL_DISKAUDIOFILE", path.c_str(), 1);

  std::string heard;
  const auto is_heard = [&] { return heard.find(std::string(400, 0x41)) != std::string::npos; };
  for (int tick = 0; tick < kMostTicks && !is_heard(); ++tick) {
    deliver_events(speaker);
    speaker.play(samples, kFullVolume);
    sdl.SDL_Delay(1);
    read_whole_file(path, heard);
  }
  std::remove(path.c_str());
  EXPECT_TRUE(is_heard());
}

}  // namespace
}  // namespace cw::host

// The player's library has a main() of its own, which the linker would find first.
int main(int argc, char** argv) {
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  setenv("SDL_AUDIODRIVER", "disk", 1);
  setenv("SDL_DISKAUDIODELAY", "1", 1);
  // Hides the gamepads that are really plugged in.
  setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
