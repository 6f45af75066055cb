// swift-tools-version:5.7
//
// Shows a cart in a SwiftUI app, with sound, saves and touch controls. Put the cart beside this file:
//
//     cartwright build game.p8 --target ios -o examples/ios/Cartwright.zip
//
// Then add this package to an iOS app, and show a `CartView()`.
import PackageDescription

let package = Package(
    name: "CartPlayer",
    platforms: [.iOS(.v15)],
    products: [.library(name: "CartPlayer", targets: ["CartPlayer"])],
    targets: [
        .binaryTarget(name: "Cartwright", path: "Cartwright.zip"),
        .target(name: "CartPlayer", dependencies: ["Cartwright"]),
    ]
)
