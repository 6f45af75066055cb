local spare=1 --> local 'spare' is never used
local function helper() end --> function 'helper' is never used
function orphan() end --> function 'orphan' is never used
function _udpate() end --> function '_udpate' is never used; did you mean '_update'?
function _init(parameter)
 local moved=false --> local 'moved' is set but never read
 moved=true
 local first,second,third=unpack{1,2,3} --> local 'third' is never used
 local _ignored=second
 for i=1,2 do cls() end
end
