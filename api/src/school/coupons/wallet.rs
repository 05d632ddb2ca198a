//! What a user holds: coupons, and courses.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::Time;
use lectern_storage::Paged;
use lectern_storage::school::Records;
use lectern_storage::school::coupons::{Coupon, CouponKind, Terms};
use lectern_storage::school::course::Way;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{claiming, spending};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Address, Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer};
use crate::school::access;
use crate::school::catalogue::{CourseCard, cards};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(claim_coupon))
        .routes(routes!(list_own_coupons))
        .routes(routes!(list_usable_coupons))
        .routes(routes!(list_own_rights))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum CouponState {
    Unused,
    Used,
    /// Or withdrawn.
    Expired,
}

impl CouponState {
    fn of(coupon: &Coupon, order_no: Option<&str>, now: Time) -> Self {
        if order_no.is_some() || coupon.terms.kind == CouponKind::Course {
            Self::Used
        } else if spending::check_alive(coupon, now).is_err() {
            Self::Expired
        } else {
            Self::Unused
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct HeldCoupon {
    /// An order's `couponId`.
    id: i64,
    name: String,
    #[serde(flatten)]
    terms: Terms,
    course_name: Option<String>,
    starts_at: Option<Time>,
    ends_at: Option<Time>,
    state: CouponState,
    order_no: Option<String>,
}

async fn held(
    records: &Records<'_>,
    (coupon, order_no): (Coupon, Option<String>),
    now: Time,
) -> Result<HeldCoupon, ApiError> {
    let state = CouponState::of(&coupon, order_no.as_deref(), now);
    let course_name = super::course_name(records, &coupon).await?;
    let Coupon { id, name, terms, starts_at, ends_at, .. } = coupon;
    Ok(HeldCoupon { id, name, terms, course_name, starts_at, ends_at, state, order_no })
}

#[derive(Deserialize, ToSchema)]
struct CouponCode {
    code: String,
}

/// Claim a coupon, or a course, by its code.
///
/// After ten wrong codes a user may try one a minute.
#[utoipa::path(post, path = "/course/auth/coupon/claim", tag = "coupons", request_body = CouponCode, responses((status = 200, body = Front<HeldCoupon>)))]
async fn claim_coupon(
    State(app): State<App>,
    Caller(login): Caller,
    from: Address,
    Body(CouponCode { code }): Body<CouponCode>,
) -> Answer<HeldCoupon> {
    let (records, user_no, now) = (app.store.records(), login.actor.user_no, now());
    app.school.pace(user_no).await?;
    let claimed = async {
        let id = app.school.guesses.find(&records, (user_no, from.network()), &code, now).await?;
        claiming::claim(&app, user_no, id, now).await
    };
    let coupon = claimed.await.map_err(|refusal| refusal.field("code"))?;
    Front::ok(held(&records, (coupon, None), now).await?)
}

#[derive(Deserialize, ToSchema)]
struct OwnCoupons {
    state: Option<CouponState>,
    #[serde(flatten)]
    paging: Paging,
}

/// The caller's coupons, newest first.
#[utoipa::path(post, path = "/course/auth/coupon/list", tag = "coupons", request_body = OwnCoupons, responses((status = 200, body = FrontList<HeldCoupon>)))]
async fn list_own_coupons(
    State(app): State<App>,
    Caller(login): Caller,
    Body(OwnCoupons { state, paging }): Body<OwnCoupons>,
) -> ListAnswer<HeldCoupon> {
    let (records, now) = (app.store.records(), now());
    let mut all = records.coupons_of(login.actor.user_no).await?;
    all.retain(|(coupon, claim)| {
        state.is_none_or(|state| state == CouponState::of(coupon, claim.order_no.as_deref(), now))
    });
    let Paged { rows: page, total } = Paged::of(all, paging.into());
    let mut rows = Vec::new();
    for (coupon, claim) in page {
        rows.push(held(&records, (coupon, claim.order_no), now).await?);
    }
    FrontList::ok(Paged { rows, total }, |row| row)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CouponsForCourse {
    course_id: i64,
}

#[derive(Serialize, ToSchema)]
struct UsableCoupon {
    #[serde(flatten)]
    coupon: HeldCoupon,
    /// In fen.
    discount: i64,
}

/// The caller's coupons that an order for this course would take, the best first.
#[utoipa::path(post, path = "/course/auth/coupon/usable", tag = "coupons", request_body = CouponsForCourse, responses((status = 200, body = Front<Vec<UsableCoupon>>)))]
async fn list_usable_coupons(
    State(app): State<App>,
    Caller(login): Caller,
    Body(CouponsForCourse { course_id }): Body<CouponsForCourse>,
) -> Answer<Vec<UsableCoupon>> {
    let (records, now) = (app.store.records(), now());
    let (course, _) = access::may_see(&records, &login.actor, course_id).await?;
    let mut usable = Vec::new();
    for (coupon, claim) in records.coupons_of(login.actor.user_no).await? {
        if let Ok(discount) = spending::worth(&coupon, &claim, &course, now) {
            let coupon = held(&records, (coupon, None), now).await?;
            usable.push(UsableCoupon { coupon, discount });
        }
    }
    usable.sort_by_key(|one| std::cmp::Reverse(one.discount));
    Front::ok(usable)
}

#[derive(Serialize, ToSchema)]
struct HeldCourse {
    course: CourseCard,
    way: Way,
    since: Time,
}

/// The courses that the caller holds, and how they came by each.
#[utoipa::path(post, path = "/course/auth/right/list", tag = "coupons", request_body = Paging, responses((status = 200, body = FrontList<HeldCourse>)))]
async fn list_own_rights(
    State(app): State<App>,
    Caller(login): Caller,
    Body(paging): Body<Paging>,
) -> ListAnswer<HeldCourse> {
    let records = app.store.records();
    let Paged { rows, total } = records.holdings(login.actor.user_no, paging.into()).await?;
    let ids: Vec<_> = rows.iter().map(|holding| holding.course_id).collect();
    let mut known = records.courses_by_id(&ids).await?;
    let (holdings, courses): (Vec<_>, Vec<_>) =
        rows.into_iter().filter_map(|one| Some((one, known.remove(&one.course_id)?))).unzip();
    let rows = holdings.into_iter().zip(cards(&records, courses).await?).collect();
    FrontList::ok(Paged { rows, total }, |(holding, course)| HeldCourse {
        course,
        way: holding.way,
        since: holding.since,
    })
}
