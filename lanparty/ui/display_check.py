"""The doctor's test window. It runs in a child process, since a driver can hang or crash."""


def report() -> str:
    try:
        import pyglet.shapes
        import pyglet.text
        import pyglet.window

        window = pyglet.window.Window(64, 64, visible=False)
        pyglet.shapes.Circle(0, 0, 9).draw()
        pyglet.text.Label("A").draw()
        info = window.context.get_info()
        major, minor = info.get_version()
        return f"OpenGL {major}.{minor}, {info.get_renderer()}"
    except Exception as error:  # pyglet raises many kinds, and from its imports too
        return f"{type(error).__name__}: {error}"
