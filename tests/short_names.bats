#!/usr/bin/env bats
# shellcheck disable=SC2016
load lib/helpers

# Takes pairs of a frame and what it becomes.
shortens() {
	while [ $# -gt 0 ]; do
		put in "$1 1"
		try foldmap --short-names in
		expect "$2 1"
		shift 2
	done
}

@test "types go from C++ names" {
	shortens 'std::vector<std::pair<int, int> >::push_back(int const&) (/w)' 'std::vector::push_back (/w)' \
		'void (anonymous namespace)::visit<3>(int (*)(char)) const [clone .isra.0]' '(anonymous namespace)::visit' \
		'std::__cxx11::list<int>* a::make[abi:cxx11](int) && (a.cc:3)' 'a::make (a.cc:3)' \
		'f(int) const::{lambda(int)#1}::operator()(int) const' 'f::{lambda#1}::operator()' \
		'std::__1::sort<Less<(1>2)>, int (*)(int)> (/w.exe)' 'std::sort (/w.exe)' 'a::f<std::pair<int, (/w)' 'a::f (/w)'
}

@test "operators are kept" {
	shortens 'std::operator<< <char>(std::ostream&, char)' 'std::operator<<' 'operator<<char>' 'operator<' \
		'Less<(Kind)1>::operator()(int, int)' 'Less::operator()' 'V<T>::operator[](long)' 'V::operator[]' \
		'T* P<T>::operator->() const' 'P::operator->' 'operator new[](unsigned long)' 'operator new[]' \
		'A::operator unsigned int() const' 'A::operator unsigned int' 'operator<=>(A, A)' 'operator<=>'
}

@test "suffixes go" {
	shortens 'scan.constprop.0.isra.0' scan 'scan.part.3.cold' scan 'f.llvm.123' f 'malloc@plt' malloc \
		'cfree@GLIBC_2.2.5' cfree 'f@@V_1' f 'rx.part.82_[k]' 'rx_[k]' 'a/B.<init>_[j]' 'a/B.<init>' \
		'void a.B.run(int) (B.java:3)' 'a.B.run (B.java:3)' 'a/B.add(Ljava/lang/Object:)Z' a/B.add
}

@test "LLVM's suffixes go, in parentheses too" {
	shortens 'A::f() (.part.0) (app)' 'A::f (app)' 'A::f()_(.cold.1)' A::f 'A::f() (.llvm.12)' A::f 'f.__uniq.123' f
}

@test "a comparison in a return type does not swallow the function" {
	shortens 'std::enable_if<(3)<(4), void>::type f<3>()' f 'If<3 < 4, N >= 2, (1)<<(2)>::type g<3>(int)' g \
		'If<A::n<4, int>::type h<3>()' 'If<A::n<4, int>::type h<3>()' 'non-virtual thunk to A<int>::f(int)' 'non-virtual thunk to A::f'
}

@test "Go's type arguments go" {
	shortens 'a.(*T[go.shape.struct { X []int },go.shape.int]).Get (/t.go)' 'a.(*T[...]).Get (/t.go)' \
		'a.Map[go.shape.int] (/bin/app)' 'a.Map[...] (/bin/app)' 'type:.eq.[2]a.T[int] (/t.go)' 'type:.eq.[2]a.T[int] (/t.go)'
}

@test "Swift's names and those of spans stay whole" {
	for frame in 'Store.load(from:) (Shop)' 'closure #2 in Store.load() (Shop)' 'static Money.+ infix(_:_:) (Shop)' '@objc View.draw() (Shop)' \
		'protocol witness for Collection.count.getter in conformance Array<A> (Shop)' 'Memcpy HtoD_(Pageable -> Device)' \
		'enumerate(DataLoader)#Iter.__next__' 'Load config(dev)'; do
		shortens "$frame" "$frame"
	done
}

@test "Rust keeps its type and trait" {
	shortens '<alloc::vec::Vec<T,A> as core::ops::Drop>::drop::h0123456789abcdef' '<alloc::vec::Vec as core::ops::Drop>::drop' \
		'_$LT$$RF$a..B$LT$T$GT$$u20$as$u20$c..D$GT$::f::_$u7b$$u7b$closure$u7d$$u7d$' '<&a::B as c::D>::f::{{closure}}' \
		'a::f::<[u8: 4]>' a::f 'core[3c1c0]::fmt::write' core::fmt::write 'a::<impl b::C<K,V>>::f' 'a::<impl b::C>::f' 'core::ptr::drop_in_place::<fn() -> u8>' core::ptr::drop_in_place
}

@test "scripts' names, labels and markers stay" {
	for frame in '<module> (a.py:1)' 'f<T>(x) (a.ts:1:1)' 'Foo#<< (a.rb:2)' 'Foo#<=> [c function]' 'RegExp: <a>(b)' \
		'(garbage collector)' 'main.(*T).Run' '-[NSView draw:]' 'SELECT count(x) FROM t' 'Object.<anonymous>' \
		'thread (71)' 'libz.so+0x10' 'vtable chunks' '@plt'; do
		shortens "$frame" "$frame"
	done
}

@test "--name sees the short name, and equal stacks are summed" {
	feed 'f<int>(int) 1\nf<char>(char) 2\n' foldmap --name 's/^f$/g/' --short-names
	expect 'g 3'
}

@test "mangled names get one hint" {
	put in '_ZN1a1fEv;_ZN1a1gEv 1'
	for command in 'foldmap --short-names' 'foldagg -t -F table'; do
		[ "$($command in 2>&1 | grep -c 'c++filt')" -eq 1 ]
	done
}

@test "a table has short names, and cuts the function's own name last" {
	put in 'std::__detail::_Compiler<std::regex_traits<char> >::_M_insert_bracket (/usr/lib/libx.so) 1'
	COLUMNS=120 try foldagg -F table in
	shows ' std::__detail::_Compiler::_M_insert_bracket (/usr/lib/libx.so)'
	COLUMNS=40 try foldagg -F table in
	grep -q '….*::_M_insert_bracket$' "$OUT"
	try foldagg in
	cmp in "$OUT"
}
