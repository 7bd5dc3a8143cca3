var e=class{constructor(s){this.owner=s}},r=class t{items=[];static of(s){let o=new t(s);return o.size++,o}constructor(s){this.size=s}},c=class extends e{constructor(s){super(s+1)}};export{e as Cart,c as Gift,r as Stock};
//# sourceMappingURL=shop.esbuild.js.map
