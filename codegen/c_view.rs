//! Rust source as C sees it, for cbindgen, which looks through no alias and expands no `cfg`.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, ExprLit, Item, Lit, Meta, parse_quote};

use super::sources::is_left_out;

/// Rust's names for pointers, and what they point at.
const POINTERS: [(&str, &str); 4] =
    [("TypePtr", "RawType"), ("TypeRef", "RawType"), ("NamePtr", "c_char"), ("Context", "c_void")];

/// Structs that C spells with their tags, in their own headers and in others.
const TAGGED: [&str; 5] = ["RawType", "Blob", "BlobReader", "ExecList", "ExecNode"];

struct CView;

fn comment(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attribute.meta else { return None };
    let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
    pair.path.is_ident("doc").then(|| text.value().trim().to_owned())
}

impl VisitMut for CView {
    fn visit_type_mut(&mut self, ty: &mut syn::Type) {
        if let syn::Type::Path(named) = ty {
            let is = |name: &str| named.path.segments.last().is_some_and(|last| last.ident == name);
            if let Some((_, pointee)) = POINTERS.iter().find(|(alias, _)| is(alias)) {
                let pointee = quote::format_ident!("{pointee}");
                *ty = parse_quote!(*const #pointee);
            }
        }
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        let is_absent = |attribute: &Attribute| {
            is_left_out(
                &attribute.to_token_stream().to_string().split_whitespace().collect::<String>(),
            )
        };
        let all = std::mem::take(&mut fields.named).into_iter();
        fields.named = all.filter(|field| !field.attrs.iter().any(is_absent)).collect();
        visit_mut::visit_fields_named_mut(self, fields);
    }

    /// A `# Safety` section is for Rust's readers, and blank lines would only lengthen a tooltip.
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let mut is_for_rust = false;
        attributes.retain(|attribute| {
            comment(attribute).is_none_or(|line| {
                is_for_rust |= line == "# Safety";
                !is_for_rust && !line.is_empty()
            })
        });
    }
}

/// The items of all the `texts`, as one file.
pub fn merge(texts: &[String]) -> syn::Result<String> {
    let mut items = Vec::new();
    for text in texts {
        let is_wanted =
            |item: &Item| matches!(item, Item::Fn(_) | Item::Struct(_) | Item::Union(_));
        items.extend(syn::parse_file(text)?.items.into_iter().filter(is_wanted));
    }
    items.iter_mut().for_each(|item| CView.visit_item_mut(item));
    for name in TAGGED.map(|name| quote::format_ident!("{name}")) {
        if !items.iter().any(|item| matches!(item, Item::Struct(found) if found.ident == name)) {
            items.push(parse_quote!(pub struct #name;));
        }
    }
    Ok(items.iter().map(|item| format!("{}\n", item.to_token_stream())).collect())
}
