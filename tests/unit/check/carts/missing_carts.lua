load("lost") --> load() will not find 'lost'

load("#lost")
load("here")

load("../up")
