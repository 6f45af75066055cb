import Cartwright
import SwiftUI

/// The cart's screen, with a cross and three buttons below it. Show only one at a time.
public struct CartView: View {
    @StateObject private var console = Console()
    @Environment(\.scenePhase) private var phase: ScenePhase

    private static let crossSide: CGFloat = 160
    private static let deadZone: CGFloat = 20
    private static let arrows: Int = CW_LEFT | CW_RIGHT | CW_UP | CW_DOWN

    public init() {}

    public var body: some View {
        VStack {
            if let picture = console.picture {
                Image(decorative: picture, scale: 1).interpolation(.none).resizable().scaledToFit()
            }
            Spacer()
            HStack {
                cross
                Spacer()
                button("o.circle", CW_O, side: 72)
                button("x.circle", CW_X, side: 72)
            }
            button("pause.circle", CW_PAUSE, side: 44)
        }
        .padding()
        .foregroundColor(.gray)
        .background(Color.black)
        .onAppear(perform: console.start)
        .onDisappear(perform: console.stop)
        .onChange(of: phase) { _ in console.flushSaves() }
    }

    private var cross: some View {
        control("dpad", side: Self.crossSide, group: Self.arrows) { point in
            let right = point.x - Self.crossSide / 2
            let down = point.y - Self.crossSide / 2
            var held = 0
            if abs(right) > Self.deadZone { held |= right > 0 ? CW_RIGHT : CW_LEFT }
            if abs(down) > Self.deadZone { held |= down > 0 ? CW_DOWN : CW_UP }
            return held
        }
    }

    private func button(_ symbol: String, _ bit: Int, side: CGFloat) -> some View {
        control(symbol, side: side, group: bit) { _ in bit }
    }

    /// While a finger is on it, it holds the buttons that `held` gives for the finger's place.
    private func control(
        _ symbol: String, side: CGFloat, group: Int, held: @escaping (CGPoint) -> Int
    ) -> some View {
        let touch = DragGesture(minimumDistance: 0)
            .onChanged { console.hold(held($0.location), of: group) }
            .onEnded { _ in console.hold(0, of: group) }
        return Image(systemName: symbol).resizable().frame(width: side, height: side)
            .contentShape(Rectangle()).simultaneousGesture(touch)
    }
}
