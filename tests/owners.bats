#!/usr/bin/env bats
# -g owner, and the corrections of -g package that go with it.
# shellcheck disable=SC2016
load lib/helpers

# Takes a level, then pairs of a stack and what it becomes.
becomes() {
	local level=$1 i
	for ((i = 2; i < $#; i += 2)); do
		put in "${!i} 1"
		try foldmap -g "$level" in
		expect "${*:i+1:1} 1"
	done
}

@test "C++'s and Rust's libraries are told by name, outside shared libraries" {
	becomes owner 'tally (/w);std::map<K, V>::at (/w);memcmp (/lib/libc.so.6)' '(app);c++;libc.so.6' \
		'void std::sort<int*>(int*, int*) (/w)' c++ '__gnu_cxx::f;std::thread::_State_impl<T>::_M_run' c++ \
		'std::hash<int>::operator() (/w)' c++ 'std::f (/lib/libstdc++.so.6)' libstdc++.so.6 \
		'std::rt::lang_start (/r);std::thread::sleep (/r);hashbrown::raw::f (/r)' rust \
		'<alloc::vec::Vec<T> as r::Sum>::sum (/r);<usize as core::fmt::Display>::fmt (/r);<u8>::pow (/r)' rust \
		'<r::Cart as core::fmt::Display>::fmt (/r)' '(app)' 'f;vfs_write_[k]' '(no file);[kernel]'
}

@test "a runtime's executable is the runtime's" {
	becomes owner 'f (/usr/bin/node);std::g (/usr/bin/node)' node 'f (/usr/bin/python3.11)' python \
		'f (/usr/bin/ruby3.1 (deleted))' ruby 'f (/jdk/lib/server/libjvm.so)' java \
		'f (/srv/node.js);g (/srv/python2.py);h (/srv/bundle)' '(app)'
}

@test "a Java class goes by its package, and a Go function does not" {
	becomes owner 'java/lang/Thread.run;com.sun.net.A.f;sun/nio/B:.g_[j];jdk.internal.C.h' java \
		'io/netty/channel/Loop.run_[j];Lio/netty/Buf:::read' io.netty 'org.shop.Cart.sum (Cart.java:3)' org.shop \
		'void org.shop.Cart.sum(int)' org.shop 'shop/Cart.sum' shop 'javafx.scene.Node.f' javafx.scene \
		'net/http.Header.Get;sort.IntSlice.Less;os.path.join' '(no file)' 'a.b.C.d (a.js:1:1)' '(app)'
}

@test "a builtin is its caller's, unless that is compiled or a marker" {
	becomes owner 'm (/a/b.js:1:1);map;f (/a/node_modules/z/i.js:1:1);exec;RegExp: a' '(app);z' \
		'm (a.rb);Array#each (<cfunc>)' '(app)' '[main];f' '[main];(no file)' \
		'std::sort;compare' 'c++;(no file)' 'f (/lib/libc.so.6);g' 'libc.so.6;(no file)'
}

@test "converters, foldmap, foldagg and foldmd agree on a real profile" {
	local profile=$DATA/demo/before.cpuprofile.gz
	cpuprof2folded -g owner "$profile" >direct
	foldmap -g owner "$profile" | cmp - direct
	foldagg -g owner "$profile" | cmp - <(foldagg direct)
	foldagg -g owner -t "$profile" | cmp - <(foldagg -t direct)
	put in 'm (/a/b.js:1:1);RegExp: a 30' 'm (/a/b.js:1:1);p (/a/node_modules/z/b.js:1:1);exec 70'
	try foldagg -g owner in
	expect '(app) 30' 'z 70'
	try foldmd in
	shows 'By owner: `z` 70%, `(app)` 30%.'
	try foldmd -g owner in
	shows '| 70 | 70% | 70 | 70% | `z` |'
}

@test "a converter gives a builtin to its caller" {
	put in '{"shared":{"frames":[{"name":"m","file":"a.js"},{"name":"map"}]},"profiles":[{"type":"sampled",' \
		'"name":"t","unit":"none","startValue":0,"endValue":1,"samples":[[0,1]],"weights":[1]}]}'
	try speedscope2folded -g owner in
	expect '(app) 1'
}

@test "-g package knows what is not the application" {
	becomes package "f (/rustc/$(repeat 40 a)/library/core/src/ptr/mod.rs:9)" rust \
		'f (/h/.rustup/toolchains/stable/lib/rustlib/src/rust/library/std/src/rt.rs:1)' rust \
		'f (/h/.cargo/git/checkouts/serde-json-1a2b3c4d5e6f7a8b/0123abc/src/de.rs:1)' serde-json \
		'f (/s/vendor/github.com/acme/yaml/parser/p.go:9)' github.com/acme/yaml \
		'f (/go/src/shop/vendor/gopkg.in/yaml.v3/p.go:9)' gopkg.in/yaml.v3 \
		'f (/usr/local/go/src/vendor/golang.org/x/net/idna/i.go:9)' go 'f (/s/vendor/list.go:1)' '(app)' \
		'f (/lib/libz.so.1 (deleted))' libz.so.1 'f (bpf_prog_0123456789abcdef_route)' '[kernel]'
}

@test "a Java package may have one part, and -g package gives all of it" {
	becomes owner 'java.lang.Thread.run;okhttp3.Call.execute;shop.Cart.<init>' 'java;okhttp3;shop' \
		'main.Cart.sum;shop.Cart.Sum;shop.Run.func1;reflect.Value.call' '(no file)'
	becomes package 'java.util.Map.get;io/netty/channel/Loop.run_[j];org.shop.Cart.sum (org/shop/Cart.java:3);Main.f' \
		'java.util;io.netty.channel;org.shop;(no file)'
}

@test "kernels, frameworks and namespaces that only look like Rust's" {
	becomes owner 'm (/app);__GI___libc_free' '(app);libc.so.6' 'm (/app);__GI___libc_free ([unknown]!./malloc.c:3)' '(app);libc.so.6'
	becomes owner 'f (unix);f (genunix);f (mach_kernel);f (kernel.release.t6000);f (zfs.ko)' '[kernel]' \
		'start (dyld);main (Shop);f (AppKit);f (/Library/Frameworks/Kit.framework/Versions/A/Kit)' 'dyld;(app);AppKit;Kit' \
		'core::Engine::run(int) (/game);alloc::arena::grow (/game);core::ptr::drop_in_place (/game)' '(app);rust'
}

@test "--app makes the frames that match the application's, and the rest of it (other)" {
	put in 'main (/b/bench.js);lex (/b/node_modules/mylib/l.js);sort 7' 'main (/b/bench.js);sort 2' \
		'main (/b/bench.js);get (/b/node_modules/lodash/g.js) 1' 'java.lang.Thread.run;org.shop.Shop.nest 4'
	try foldagg -g owner --app /mylib/ --app '^org\.shop' in
	expect '(app) 11' '(other) 2' 'lodash 1'
	try foldmap -g owner --app /mylib/ in
	expect '(other) 2' '(other);(app) 7' '(other);lodash 1' 'java;org.shop 4'
	try folddiff -g owner --app /mylib/ in in
	shows '(other);(app) 7 7'
	try foldmd --app /mylib/ in
	grep -q 'By owner: `(app)` 50.*`(other)` 14' "$OUT"
	try cpuprof2folded -g owner --app '^b' "$DATA/v8/first-delta.cpuprofile"
	shows '(app) 3000'
}

@test "--app is never without effect in silence" {
	put in 'f (/b/a.js) 1'
	try foldagg -g owner --app typo in
	expect_warning '--app "typo" matches nothing' '(other) 1'
	try foldagg --app f in
	expect_error 'only with -g owner'
	try foldagg -g owner -X --idle --app f in
	expect_error 'no input needed a converter'
}

@test "the gate heeds --app, and its command carries that and -X" {
	echo 'm (/b/m.js);f (/b/lib/f.js) 1000' | folded2speedscope -o base
	echo 'm (/b/m.js);f (/b/lib/f.js) 3000' | folded2speedscope -o new
	try foldgate --exact -g owner --app '/lib/|x' -X --idle base new
	status_is 1
	shows "-X --idle --app '/lib/|x'"
	try sh -c "$(sed -n 's/^For the full comparison: //p' "$OUT")"
	succeeded
	shows '(app)'
}
