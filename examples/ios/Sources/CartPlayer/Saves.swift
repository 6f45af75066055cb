import Cartwright
import Foundation

/// Keeps the cart's files in the app's Application Support folder.
final class Saves {
    private let folder = FileManager.default.urls(
        for: .applicationSupportDirectory, in: .userDomainMask)[0]
    /// The library reads these bytes after `read` has returned.
    private var lastRead = NSData()

    func connect(to config: inout cw_config) {
        config.user = Unmanaged.passUnretained(self).toOpaque()
        config.read_file = { user, path, bytes, size in
            let saves = Unmanaged<Saves>.fromOpaque(user!).takeUnretainedValue()
            let outcome = saves.read(String(cString: path!))
            bytes!.pointee = saves.lastRead.bytes
            size!.pointee = saves.lastRead.length
            return Int32(outcome)
        }
        config.write_file = { user, path, bytes, size, append in
            let saves = Unmanaged<Saves>.fromOpaque(user!).takeUnretainedValue()
            let contents = Data(UnsafeRawBufferPointer(start: bytes, count: size))
            return Int32(saves.write(String(cString: path!), contents, append: append != 0))
        }
    }

    private func read(_ path: String) -> Int {
        let file = folder.appendingPathComponent(path)
        guard FileManager.default.fileExists(atPath: file.path) else { return CW_FILE_MISSING }
        guard let contents = NSData(contentsOf: file) else { return CW_FILE_FAILED }
        lastRead = contents
        return CW_FILE_OK
    }

    private func write(_ path: String, _ contents: Data, append: Bool) -> Int {
        let file = folder.appendingPathComponent(path)
        do {
            try FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            let extends = append && FileManager.default.fileExists(atPath: file.path)
            let earlier = try extends ? Data(contentsOf: file) : Data()
            try (earlier + contents).write(to: file, options: .atomic)
            return CW_FILE_OK
        } catch {
            return CW_FILE_FAILED
        }
    }
}
