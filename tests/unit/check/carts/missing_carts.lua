load("lost") --> load() will not find 'lost'

load("#lost")
load("here")

load("#lost") --> load() will not find '#lost'; a compiled cart cannot download it
