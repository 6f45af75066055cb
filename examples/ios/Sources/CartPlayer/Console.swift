import Cartwright
import Combine
import QuartzCore

/// Runs the cart on the main thread, sixty ticks a second whatever the display's rate.
final class Console: NSObject, ObservableObject {
    @Published private(set) var picture: CGImage?

    private let speaker = Speaker()
    private let saves = Saves()
    private var link: CADisplayLink?
    private var nextTick: CFTimeInterval = 0
    private var buttons: UInt32 = 0

    private static let tickLength: CFTimeInterval = 1 / Double(CW_TICK_RATE)
    /// After a longer stall, the lost time is dropped and not caught up.
    private static let longestLag: CFTimeInterval = 0.1

    func start() {
        var config = cw_config()
        config.size = UInt32(MemoryLayout<cw_config>.size)
        config.seed = UInt32.random(in: .min ... .max)
        config.report = { _, _, message in print(String(cString: message!)) }
        saves.connect(to: &config)
        cw_start(&config)
        cw_set_date(Int64(Date().timeIntervalSince1970), Int32(TimeZone.current.secondsFromGMT()))

        link = CADisplayLink(target: self, selector: #selector(catchUp))
        link?.add(to: .main, forMode: .common)
    }

    func stop() {
        link?.invalidate()
        cw_stop()
    }

    /// iOS may end an app in the background without warning.
    func flushSaves() {
        cw_flush_saves()
    }

    /// Of the buttons in `group`, holds those in `held` and lets go of the others.
    func hold(_ held: Int, of group: Int) {
        buttons = (buttons & ~UInt32(group)) | UInt32(held)
        cw_set_buttons(0, buttons)
    }

    @objc private func catchUp(_ link: CADisplayLink) {
        if link.timestamp - nextTick > Self.longestLag { nextTick = link.timestamp }
        var flags: UInt32 = 0
        // Half a tick of slack keeps a 60 Hz display from getting none and then two.
        while nextTick < link.timestamp + Self.tickLength / 2 {
            flags |= cw_tick()
            speaker.playLastTick()
            nextTick += Self.tickLength
        }
        if flags & UInt32(CW_NEW_PICTURE) != 0 { picture = Self.readPicture() }
    }

    private static func readPicture() -> CGImage? {
        let side = Int(CW_SCREEN_SIDE)
        var pixels = [UInt32](repeating: 0, count: side * side)
        cw_read_pixels(&pixels)
        let data = pixels.withUnsafeBytes { Data($0) }
        guard let provider = CGDataProvider(data: data as CFData) else { return nil }
        let layout = CGImageAlphaInfo.noneSkipFirst.rawValue | CGBitmapInfo.byteOrder32Little.rawValue
        return CGImage(
            width: side, height: side, bitsPerComponent: 8, bitsPerPixel: 32, bytesPerRow: 4 * side,
            space: CGColorSpaceCreateDeviceRGB(), bitmapInfo: CGBitmapInfo(rawValue: layout),
            provider: provider, decode: nil, shouldInterpolate: false, intent: .defaultIntent)
    }
}
