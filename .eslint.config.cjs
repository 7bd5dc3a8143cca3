// For eslint -c. Its packages are found on NODE_PATH.
const { configs } = require('@eslint/js');

const rules = {
	...configs.recommended.rules,
	curly: 'error',
	eqeqeq: 'error',
	'max-len': ['error', { code: 120, tabWidth: 4 }],
	'no-eval': 'error',
	'no-implied-eval': 'error',
	'no-new-func': 'error',
	'no-shadow': 'error',
	'no-var': 'error',
	'prefer-const': 'error',
	// tsc checks the viewer's names, and the tests mix Node's with a page's.
	'no-undef': 'off',
	// Users' names must stay text.
	'no-restricted-properties': ['error',
		...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
};

module.exports = [
	{ files: ['cmd/**/*.js'], languageOptions: { ecmaVersion: 2021, sourceType: 'module' }, rules },
	{ files: ['tests/browser/*.js', 'tests/bench/*.js'], languageOptions: { sourceType: 'commonjs' }, rules },
];
