#include "graphics/window/window.h"

// Dear ImGui 1.89 renamed it.
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/text.h"
#include "graphics/window/keys.h"
#include "graphics/window/panel_view.h"

namespace webcl::graphics {
namespace {

constexpr int kPanelWidth = 400;
constexpr int kStatusHeight = 28;
constexpr int kMargin = 16;
constexpr int kLeastHeight = 420;
constexpr int kWidthOfText = 640;
// A smaller picture starts out enlarged.
constexpr int kSmallPicture = 320;
constexpr int kDrawingsToSettle = 3;
constexpr int kPollMilliseconds = 4;
// For the caret, and a frame rate that falls to nothing.
constexpr std::chrono::milliseconds kLongestRest{250};
constexpr std::chrono::milliseconds kShortestRest{12};

constexpr ImU32 kStageColour = IM_COL32(32, 34, 39, 255);
constexpr ImU32 kStatusColour = IM_COL32(22, 23, 27, 255);
constexpr ImU32 kStatusTextColour = IM_COL32(170, 176, 188, 255);

template <class Object>
Owned<Object> required(Object* object) {
  if (object != nullptr) return Owned<Object>(object);
  throw std::runtime_error(base::concat("cannot open a window: ", SDL_GetError()));
}

SDL_Window* createWindow() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  // SDL would go on to drivers that show nothing.
  SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return nullptr;
  return SDL_CreateWindow("webcl-host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                          kWidthOfText, kLeastHeight, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE);
}

void setStyle() {
  ImGui::StyleColorsLight();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {kMargin, kMargin};
  style.FramePadding = {6, 4};
  style.ItemSpacing = {5, 4};
  style.WindowBorderSize = 0;
  style.FrameBorderSize = 1;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.Colors[ImGuiCol_WindowBg] = ImColor(247, 248, 250);
  style.Colors[ImGuiCol_Text] = ImColor(28, 31, 38);
  style.Colors[ImGuiCol_Border] = ImColor(178, 184, 196);
  style.Colors[ImGuiCol_Button] = ImColor(222, 231, 246);
  style.Colors[ImGuiCol_ButtonHovered] = ImColor(200, 217, 246);
  style.Colors[ImGuiCol_ButtonActive] = ImColor(170, 197, 243);
  style.Colors[ImGuiCol_FrameBgHovered] = ImColor(236, 242, 252);
  style.Colors[ImGuiCol_FrameBgActive] = ImColor(226, 235, 250);
}

SDL_Renderer* startImGui(SDL_Window* window, SDL_Renderer* renderer) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  // It uses no GL, and unlike InitForSDLRenderer has the same parameters in every version.
  ImGui_ImplSDL2_InitForOpenGL(window, nullptr);
  setStyle();
  return renderer;
}

bool asksToClose(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN) return event.type == SDL_QUIT;
  const SDL_Keysym& key = event.key.keysym;
  return (key.mod & KMOD_CTRL) != 0 && (key.sym == SDLK_q || key.sym == SDLK_w);
}

}  // namespace

Window::Window(std::function<void(Input)> send)
    : send_(std::move(send)),
      window_(required(createWindow())),
      renderer_(required(SDL_CreateRenderer(window_.get(), -1, 0))),
      painter_(startImGui(window_.get(), renderer_.get())),
      canvas_(renderer_.get()) {}

void Window::setPicture(const PixelView& picture, int count) {
  isFitted_ = isFitted_ && picture.width == canvas_.width() && picture.height == canvas_.height();
  canvas_.setPicture(picture);
  drawingsOwed_ = std::max(drawingsOwed_, 1);
  recentPictures_.insert(recentPictures_.end(), count, Clock::now());
}

void Window::setPanel(Panel panel) {
  if (panel.title != panel_.title) SDL_SetWindowTitle(window_.get(), panel.title.c_str());
  panel_ = std::move(panel);
  for (const PanelItem& item : panel_.items) {
    painter_.needCharactersOf(item.text);
    for (const std::string& option : item.options) painter_.needCharactersOf(option);
  }
  drawingsOwed_ = std::max(drawingsOwed_, 2);
  if (std::exchange(isShown_, true)) return;
  fitToPicture();
  SDL_SetWindowPosition(window_.get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  SDL_ShowWindow(window_.get());
}

// The window only ever grows by itself, and not past the screen.
void Window::fitToPicture() {
  if (std::exchange(isFitted_, true) || !canvas_.hasPicture()) return;
  SDL_Rect screen{};
  const int display = std::max(SDL_GetWindowDisplayIndex(window_.get()), 0);
  SDL_GetDisplayUsableBounds(display, &screen);
  const int longer = std::max(canvas_.width(), canvas_.height());
  const int factor = (kSmallPicture + longer - 1) / longer;
  const int panelWidth = panel_.items.empty() ? 0 : kPanelWidth;
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_.get(), &width, &height);
  const int wantedWidth = factor * canvas_.width() + 2 * kMargin + panelWidth;
  const int wantedHeight = factor * canvas_.height() + 2 * kMargin + kStatusHeight;
  const int newWidth = std::max(width, std::min(wantedWidth, screen.w * 19 / 20));
  const int newHeight = std::max(height, std::min(wantedHeight, screen.h * 9 / 10));
  if (newWidth == width && newHeight == height) return;
  SDL_SetWindowSize(window_.get(), newWidth, newHeight);
  // It grows to the right and downwards, which could take it off the screen.
  const int centre = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(display));
  SDL_SetWindowPosition(window_.get(), centre, centre);
}

bool Window::update() {
  if (!takeEvents()) return false;
  const Clock::duration rest = Clock::now() - lastDrawing_;
  if (isShown_ && rest > (drawingsOwed_ > 0 ? kShortestRest : kLongestRest)) draw();
  return true;
}

bool Window::takeEvents() {
  SDL_Event event;
  for (bool has = SDL_WaitEventTimeout(&event, kPollMilliseconds); has;
       has = SDL_PollEvent(&event)) {
    if (asksToClose(event)) return false;
    take(event);
  }
  sendWaitingKey();
  return true;
}

void Window::take(const SDL_Event& event) {
  drawingsOwed_ = kDrawingsToSettle;
  if (event.type == SDL_TEXTINPUT) {
    painter_.needCharactersOf(event.text.text);
    if (waitingKey_) waitingKey_->key = waitingKey_->text = event.text.text;
  }
  sendWaitingKey();
  if (event.type == SDL_KEYDOWN) waitingKey_ = keyInput(event.key);
  if (event.type == SDL_KEYUP) send_(keyInput(event.key));
  if (std::optional<Input> input = canvas_.translate(event)) send_(std::move(*input));

  ImGui_ImplSDL2_ProcessEvent(&event);
  // Dear ImGui looks at states and not at events, so it has to see each press before its release.
  const bool isForField =
      ImGui::GetIO().WantTextInput &&
      (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT || event.type == SDL_KEYUP);
  const bool isButton = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  if (event.type == SDL_KEYDOWN) {
    ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
    ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
  }
  if (isShown_ && isButton) draw(ImVec2(event.button.x, event.button.y));
  if (isShown_ && isForField) draw();
}

void Window::sendWaitingKey() {
  if (std::optional<Input> key = std::exchange(waitingKey_, std::nullopt)) send_(std::move(*key));
}

void Window::draw(std::optional<ImVec2> mouse) {
  drawingsOwed_ = std::max(drawingsOwed_ - 1, 0);
  lastDrawing_ = Clock::now();
  fitToPicture();
  painter_.prepareFonts();
  ImGui_ImplSDL2_NewFrame();
  if (mouse) ImGui::GetIO().MousePos = *mouse;
  ImGui::NewFrame();
  drawParts();
  ImGui::Render();
  painter_.paint(*ImGui::GetDrawData());
}

void Window::drawParts() {
  constexpr ImGuiWindowFlags kFixed =
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  const float height = whole.y - kStatusHeight;
  const float panelWidth = !canvas_.hasPicture()  ? whole.x
                           : panel_.items.empty() ? 0
                                                  : std::min<float>(kPanelWidth, whole.x * 2 / 3);
  const float stageWidth = whole.x - panelWidth;

  ImDrawList& back = *ImGui::GetBackgroundDrawList();
  back.AddRectFilled({0, 0}, whole, kStageColour);
  back.AddRectFilled({0, height}, whole, kStatusColour);
  if (canvas_.hasPicture()) {
    canvas_.draw({kMargin, kMargin}, {stageWidth - 2 * kMargin, height - 2 * kMargin});
    const std::string status =
        base::concat(framesPerSecond(), " fps    ", canvas_.width(), " \u00d7 ", canvas_.height());
    back.AddText({kMargin, height + (kStatusHeight - ImGui::GetFontSize()) / 2}, kStatusTextColour,
                 status.c_str());
  }
  if (panelWidth == 0) return;
  ImGui::SetNextWindowPos({stageWidth, 0});
  ImGui::SetNextWindowSize({panelWidth, height});
  if (ImGui::Begin("panel", nullptr, kFixed))
    drawPanel(panel_.items, painter_.headingFont(), send_);
  ImGui::End();
}

int Window::framesPerSecond() {
  const Clock::time_point secondAgo = Clock::now() - std::chrono::seconds(1);
  while (!recentPictures_.empty() && recentPictures_.front() < secondAgo) {
    recentPictures_.pop_front();
  }
  return static_cast<int>(recentPictures_.size());
}

}  // namespace webcl::graphics
