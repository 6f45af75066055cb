import AVFoundation
import Cartwright

/// Queues each tick's samples. The engine converts them to the hardware's rate.
final class Speaker {
    private let engine = AVAudioEngine()
    private let player = AVAudioPlayerNode()
    private let format = AVAudioFormat(
        standardFormatWithSampleRate: Double(CW_SAMPLE_RATE), channels: 1)!
    private var queuedTicks = 0

    /// The display's clock and the speaker's drift apart. Past this, a tick's sound is dropped.
    private static let mostQueuedTicks = 6

    init() {
        try? AVAudioSession.sharedInstance().setCategory(.ambient)
        engine.attach(player)
        engine.connect(player, to: engine.mainMixerNode, format: format)
    }

    func playLastTick() {
        var samples = [Int16](repeating: 0, count: Int(CW_MAX_TICK_SAMPLES))
        let count = cw_read_samples(&samples)
        guard count > 0, wake(), queuedTicks < Self.mostQueuedTicks,
            let buffer = AVAudioPCMBuffer(pcmFormat: format, frameCapacity: AVAudioFrameCount(count))
        else { return }

        buffer.frameLength = AVAudioFrameCount(count)
        for i in 0..<count {
            buffer.floatChannelData![0][i] = Float(samples[i]) / 32768
        }
        queuedTicks += 1
        player.scheduleBuffer(buffer) {
            DispatchQueue.main.async { self.queuedTicks -= 1 }
        }
    }

    /// A call or a change of headphones stops the engine.
    private func wake() -> Bool {
        if engine.isRunning { return true }
        guard (try? engine.start()) != nil else { return false }
        player.play()
        return true
    }
}
